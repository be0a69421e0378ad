-- Whether it wants peace. The toolkit works out the terms that the war has earned.

local bargain = require "toolkit.bargain"
local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local peace = require "toolkit.peace"
local judgement = require "diplomacy.judgement"
local mind = require "diplomacy.mind"

-- For so many turns, those who began a war will not end it unfought.
local TURNS_TO_TRY = 30
-- And for so many, none who chose to enter it is eager to leave.
local TURNS_OF_RESOLVE = 6
-- An offer stands for so many turns before it is drawn up afresh.
local TURNS_TO_ANSWER = 9

local motive, max, min = mind.motive, math.max, math.min

local make_peace = {}

local function is_attacking(me, enemy) return lands.is_among(me, me:war(enemy).attackers) end

make_peace.PEACE = mind.deed("peace", "make peace with", {
  motive("appetite for war", function(_, _, weights) return -weights.attack end),
  mind.against(mind.hostility),
  motive("weariness", function(me, enemy, weights)
    -- More is at stake in a great war, so it is borne for longer.
    local pace = peace.is_great(me:war(enemy)) and 20 or 8
    return min(500, (weights.peace + 60) * (world.turn - me:relation_since(enemy)) // pace)
  end),
  motive("the balance of forces", function(me, enemy) return -judgement.lead(peace.balance(me, enemy)) end),
  motive("its land is occupied", function(me, enemy) return min(150, -2 * min(0, me:war_score(enemy))) end),
  motive("the war is won", function(me, enemy, weights)
    return 3 * weights.peace * max(0, me:war_score(enemy)) // 100
  end),
  motive("other wars", function(me, enemy)
    for _, other in ipairs(me.enemies) do
      if me:war(other).id ~= me:war(enemy).id then return 60 end
    end
  end),
  motive("no common border", function(me, enemy)
    return not (lands.is_neighbour(me, enemy) or peace.is_great(me:war(enemy))) and 60
  end),
  motive("its side fights on", function(me, enemy)
    return not (peace.leads(me, enemy) or peace.is_desperate(me, enemy)) and -600
  end),
  motive("the war has not been fought", function(me, enemy)
    local war = me:war(enemy)
    local is_untried = next(war.losses) == nil and world.turn < war.since + TURNS_TO_TRY
    return is_untried and is_attacking(me, enemy) and judgement.can_reach(me, enemy) and -600
  end),
  motive("it has only just chosen this war", function(me, enemy)
    return me ~= me:war(enemy).defender and -80 * max(0, me:relation_since(enemy) + TURNS_OF_RESOLVE - world.turn)
  end),
})

local function is_waiting(me, enemy)
  for _, offer in ipairs(me.sent_offers) do
    if offer.other == enemy and offer.kind == "peace" then return world.turn < offer.turn + TURNS_TO_ANSWER end
  end
  return false
end

--- Offer the peace that it wants most, if it wants any.
---@param me Land
---@return boolean offered
function make_peace.offer(me)
  local choices = {}
  for at, enemy in ipairs(peace.parties(me)) do
    choices[at] = make_peace.PEACE:weigh(me, enemy)
    choices[at].veto = is_waiting(me, enemy) and "its offer stands" or nil
  end
  local best = choose.one(me, "weighs an offer of peace", mind.by_common_border(me, choices))
  local has_offered = best ~= nil and bargain.offer_peace(me, best.other, best:reason())
  if has_offered then best:commit() end
  return has_offered
end

return make_peace
