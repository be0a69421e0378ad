-- Other lands' quarrels: backing a side in a crisis, answering a call to war, and calling its own friends.

local called = require "toolkit.called"
local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local promises = require "toolkit.promises"
local decisions = require "decisions"
local difficulties = require "difficulties"
local judgement = require "diplomacy.judgement"
local mind = require "diplomacy.mind"

local against, motive = mind.against, mind.motive
local lead, might, total_might = judgement.lead, judgement.might, judgement.total_might
local max, min = math.max, math.min

local take_sides = {}

local BACK = mind.deed("back", "back", {
  mind.appetite,
  against(mind.love_of_peace),
  motive("a bond", function(me, side) return promises.protects(me, side) and 180 end),
  motive("the bully is its neighbour", function(me, side, _, enemy)
    return promises.threatens(enemy, side) and lands.is_neighbour(me, enemy) and 20 + judgement.envy(me, enemy) // 2
  end),
  motive("its side began the quarrel", function(_, side, _, enemy) return promises.threatens(side, enemy) and -80 end),
  motive("the balance of forces", function(me, side, _, enemy)
    local ours = might(me) + might(side) + total_might(side:backers(enemy))
    return min(50, lead(ours, might(enemy) + total_might(enemy:backers(side))))
  end),
  motive("its side needs no help", function(_, side, _, enemy)
    return -max(0, lead(might(side), judgement.might_with_friends(enemy)))
  end),
  motive("wars in hand", function(me) return -100 * #me.enemies end),
  motive("keeping a free hand", function() return -80 end),
})

local CALL = mind.deed("call", "call on", {
  motive("help is welcome", function() return 50 end),
  motive("it needs no help", function(me, _, _, enemy)
    return lands.is_among(me, me:war(enemy).attackers) and -max(0, lead(might(me), total_might(me.enemies)))
  end),
})

local function is_bound(me, caller, enemy)
  for _, call in ipairs(me.calls) do
    if call.land == caller and call.enemy == enemy then return call.binding end
  end
end

take_sides.JOIN = mind.deed("join_war", "join the war of", {
  motive("it keeps its word", function() return 60 end),
  motive("the caller is its vassal", function(me, caller) return caller.overlord == me and 150 end),
  motive("it took that side", function(me, caller, _, enemy)
    return lands.is_among(me, caller:backers(enemy)) and 100
  end),
  motive("appetite for war", function(_, _, weights) return weights.attack // 4 end),
  motive("the balance of forces", function(me, caller, _, enemy)
    return lead(might(me) + might(caller) + total_might(enemy.enemies, caller) // 2,
      might(enemy) + total_might(caller.enemies, enemy) // 2)
  end),
  motive("the enemy is growing too great", function(me, _, _, enemy) return judgement.envy(me, enemy) // 2 end),
  motive("a claim", function(me, _, _, enemy) return me:has_ground(enemy) == "claim" and 50 end),
  motive("its attitude to the player", function(_, _, _, enemy) return difficulties.hostility(enemy) end),
  motive("wars in hand", function(me) return -60 * #me.enemies end),
  motive("it promised no such war", function(me, caller, weights, enemy)
    return not is_bound(me, caller, enemy) and -120 - weights.peace
  end),
  motive("the enemy is out of reach", function(me, caller, _, enemy)
    return not (is_bound(me, caller, enemy) or judgement.can_reach(me, enemy)) and -300
  end),
})

local function ask(me, friend, enemy)
  local terms = { enemy = enemy }
  if called.already(me, friend, enemy) or not me:can("offer", friend, "join_war", terms) then return end
  local choice = CALL:weigh(me, friend, enemy)
  if mind.is_worth_it(choice, "weighs a call on") and me:offer(friend, "join_war", terms) then
    choice:commit()
    called.note(me, friend, enemy)
  end
end

--- Call each ally and guarantor once to each war.
---@param me Land
function take_sides.call_friends(me)
  for _, friends in ipairs { me.allies, me.guarantors } do
    for _, friend in ipairs(friends) do
      for _, enemy in ipairs(me.enemies) do
        if friend:relation(enemy) == "neutral" then ask(me, friend, enemy) end
      end
    end
  end
end

local function concerns(me, side, enemy)
  return promises.protects(me, side) or lands.is_neighbour(me, enemy) or decisions.back:points(me, side, enemy) > 0
end

---@param me Land
function take_sides.in_crises(me)
  for _, demand in ipairs(world.ultimatums) do
    local choices = {}
    for side, enemy in pairs { [demand.other] = demand.land, [demand.land] = demand.other } do
      local is_open = side ~= me and enemy ~= me and concerns(me, side, enemy) and me:can("back", side, enemy)
      if is_open and not me:forbidden("declare_war", enemy) then choices[#choices + 1] = BACK:weigh(me, side, enemy) end
    end
    local best = choose.one(me, "weighs taking a side", choices)
    if best then me:back(best.other, best.matter, best:commit()) end
  end
end

return take_sides
