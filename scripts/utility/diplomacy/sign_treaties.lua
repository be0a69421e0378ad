-- Pacts and alliances: which it wants, whom it asks, and when it leaves an ally.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local record = require "toolkit.record"
local decisions = require "decisions"
local judgement = require "diplomacy.judgement"
local mind = require "diplomacy.mind"

-- An ally is left once an alliance with it would score this much below 0.
local LOYALTY = 150

local against, motive, max, min = mind.against, mind.motive, math.max, math.min

local sign_treaties = {}

local bad_name = motive("its bad name", function(_, other) return min(0, other.reputation) end)

local PACT = mind.deed("pact", "sign a pact with", {
  mind.love_of_peace,
  against(mind.appetite),
  against(mind.envy),
  against(mind.hostility),
  bad_name,
  motive("the balance of forces", function(me, other) return judgement.lead_over(other, me) end),
  motive("wars in hand", function(me) return 80 * #me.enemies end),
  motive("keeping a free hand", function() return -30 end),
})

local function is_ally(me, other) return me:relation(other) == "alliance" end

local ALLIANCE = mind.deed("alliance", "be the ally of", {
  mind.love_of_peace,
  against(mind.appetite),
  against(mind.envy),
  against(mind.hostility),
  bad_name,
  motive("fear of a stronger neighbour", function(me, other) return min(100, judgement.fear(me, other)) end),
  motive("a common enemy", function(me, other) return lands.share_an_enemy(me, other) and 80 end),
  motive("an alliance that stands", function(me, other)
    return is_ally(me, other) and max(0, 150 - 2 * (world.turn - me:relation_since(other))) + me:opinion(other) // 2
  end),
  motive("an old wrong", function(me, other) return not is_ally(me, other) and 3 * min(0, me:opinion(other)) end),
  motive("the other's wars", function(me, other)
    return other.enemies[1] and not is_ally(me, other) and not lands.share_an_enemy(me, other) and -100
  end),
  motive("the other is weaker", function(me, other) return -max(0, judgement.lead_over(me, other)) // 2 end),
  motive("allies enough", function(me, other) return not is_ally(me, other) and -80 * #me.allies end),
  motive("keeping a free hand", function() return -60 end),
})

sign_treaties.PACT, sign_treaties.ALLIANCE = PACT, ALLIANCE

local count_leaving = mind.counter("end an alliance")

---@param me Land
function sign_treaties.leave_allies(me)
  for _, ally in ipairs(me.overlord and {} or me.allies) do
    local choice = ally.overlord ~= me and ALLIANCE:weigh(me, ally)
    local leaves = choice and not mind.is_worth_it(choice, "weighs its alliance with", -LOYALTY)
    if leaves and me:end_alliance(ally, choice:objection()) then count_leaving() end
  end
end

--- Offer the treaty that it wants most, if it wants any.
---@param me Land
function sign_treaties.offer(me)
  local choices = {}
  local function consider(deed, other)
    local choice = deed:weigh(me, other)
    if choice.score > 0 and record.is_rebuffed(me, other, deed.decision) then choice.veto = "having asked lately" end
    choices[#choices + 1] = choice.veto and choice or mind.if_allowed(choice, "offer", other, deed.decision)
  end
  for _, other in ipairs(decisions.alliance:widen(me, decisions.pact:widen(me, me.neighbours))) do
    local relation = other ~= me.memory.target and me:relation(other)
    if relation == "neutral" then consider(PACT, other) end
    if relation == "neutral" or relation == "pact" then consider(ALLIANCE, other) end
  end
  local best = choose.one(me, "weighs an offer of its own", mind.by_common_border(me, choices))
  if best then me:offer(best.other, best.deed.decision, nil, best:commit()) end
end

return sign_treaties
