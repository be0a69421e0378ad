-- From the choice of a war to its declaration: `recruit`, perhaps `ultimatum`, and `war`.
-- The plan is kept in `me.memory` as `strategy`, `target`, `prize`, `motive` and `since`.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local realm = require "toolkit.realm"
local record = require "toolkit.record"
local answer_demands = require "diplomacy.answer_demands"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local readiness = require "readiness"
local settings = require "settings"
local take_sides = require "diplomacy.take_sides"

-- It masses for at least the first of these many turns, and strikes after the second, ready or not.
local SHORTEST_MUSTER, LONGEST_MUSTER = 2, 8
local READY = 1.2
-- A plan is dropped when its war has come to score less than this.
local SECOND_THOUGHTS = -35
-- The turns of a war before it thinks of another.
local FIRST_CAMPAIGN = 4
local TURNS_OF_TRIBUTE = 6

local count_betrayal = mod.counter("diplomacy", "break a pact with")
local count_backing_down = mod.counter("diplomacy", "back down before")

local plan = {}

local function enter(me, state, reason)
  local memory = me.memory
  mod.emit("strategy_changed", { land = me, other = memory.target, kind = state, reason = reason })
  memory.strategy, memory.since = state, world.turn
end

local function finish(me, reason)
  enter(me, "idle", reason)
  local memory = me.memory
  memory.strategy, memory.target, memory.prize, memory.motive, memory.since = nil, nil, nil, nil, nil
end

--- End the plan, and think no more of that war for a while.
local function abandon(me, reason)
  local memory = me.memory
  memory.dismissed = memory.dismissed or {}
  memory.dismissed[memory.target] = world.turn
  finish(me, reason)
end

--- Give up the plan, if there is one.
---@param me Land
---@param reason string
function plan.drop(me, reason)
  if me.memory.target then finish(me, reason) end
end

--- Whether it is preparing a war, or has only just begun one.
---@param me Land
---@return boolean
function plan.is_busy(me)
  local memory = me.memory
  return memory.target ~= nil and (memory.strategy ~= "war" or world.turn - memory.since < FIRST_CAMPAIGN)
end

---@param me Land
---@param war Choice
---@param prize Province What it would take first.
function plan.begin(me, war, prize)
  local memory, target = me.memory, war.other
  plan.drop(me, "it turns to another war")
  choose.show(me, "resolves on war with", war, true)
  memory.target, memory.prize, memory.motive = target, prize, war:commit()
  enter(me, "recruit", memory.motive)
  if me:relation(target) == "pact" and me:break_pact(target, memory.motive) then count_betrayal() end
end

--- Make a plan of an ultimatum that a mod, a scenario or a player has sent in its name, even one refused already.
---@param me Land
function plan.adopt(me)
  local memory, sent = me.memory, me.sent_ultimatums
  for _, demand in ipairs(sent) do
    if demand.other == memory.target and memory.strategy == "ultimatum" then return end
  end
  local demand = sent[#sent]
  local other = demand and demand.other or record.defier(me)
  if not other or not demand and memory.strategy == "ultimatum" then return end
  plan.drop(me, "it turns to another quarrel")
  memory.target = other
  if demand then memory.prize, memory.motive = demand.province, world.event(demand.id).reason end
  enter(me, "ultimatum", memory.motive)
end

local good_name = motives.trust("a war needs a ground", function(me, other, weights)
  return not me:has_ground(other) and (me.allies[1] and 30 or 20) * weights.honour
end)
local friends = motives.deterrence("its allies need not be fought", function(me, other)
  return 60 * math.min(1, assess.backing(other, me) / assess.might(me))
end)
local awe = motives.opportunity("it would give way", function(me, other, _, terms)
  local kind = terms.gold and "pay_gold" or terms.province and "cede_province" or "submit"
  local fear = answer_demands.fear(other, { land = me, kind = kind, gold = terms.gold, province = terms.province })
  return fear and assess.clamp(60 + fear / 3, 0, 70)
end)
local surprise = motives.opportunity("war would win more", function(me, other, weights)
  return -(25 + 120 * math.min(0.5, other.score / assess.size(me))) * weights.attack
end)

local SUBMIT = motives.deed("demand", "demand the submission of", {
  good_name, friends, awe, surprise, motives.mood,
  motives.plain("vassals enough", function(me) return -25 * (1 + #me.vassals) end),
  motives.opportunity("it is at our mercy", function(me, other) return 50 * (assess.edge(me, other) - 1.6) end),
}, function() return "submit" end)
local CEDE = motives.deed("demand", "demand a province of", {
  good_name, friends, awe, surprise, motives.mood,
  motives.opportunity("a province without a fight", function(_, other, _, terms)
    return math.min(30, 300 * terms.province.richness / assess.size(other))
  end),
  motives.grudges("our claims", function(me, _, _, terms)
    return me:claims(terms.province) and 40
  end),
  motives.opportunity("it would not join our land", function(me, _, _, terms)
    return not me:claims(terms.province) and realm.touches(me, terms.province) == 0 and -60
  end),
}, function() return "cede_province" end)
local PAY = motives.deed("demand", "demand gold of", {
  good_name, friends, awe, surprise, motives.mood,
  motives.opportunity("its treasury", function(me, _, _, terms)
    return math.min(25, 10 * terms.gold / (me.income + 1))
  end),
  motives.trust("a trifle is not worth our name", function(me, _, _, terms)
    return -50 * math.max(0, 1 - terms.gold / (me.income + 1))
  end),
}, function() return "pay_gold" end)
local KINDS = { [SUBMIT] = "submit", [CEDE] = "cede_province", [PAY] = "pay_gold" }

local function send_ultimatum(me, target)
  if not settings.use.ultimatums or lands.is_among(target, me.coalitions) then return false end
  local choices, prize = {}, me.memory.prize
  local function consider(deed, terms)
    terms.turns = world.rules.ultimatum_turns
    if me:can("demand", target, KINDS[deed], terms) then
      choices[#choices + 1] = deed:weigh(me, target, terms)
    end
  end
  if settings.use.vassals then consider(SUBMIT, {}) end
  if prize and prize ~= target.capital then consider(CEDE, { province = prize }) end
  local gold = math.min(target.gold, TURNS_OF_TRIBUTE * target.income)
  -- Less would buy the payer no truce.
  if gold >= world.rules.demand_truce * target.income then consider(PAY, { gold = gold }) end
  local best = choose.one(me, "weighs an ultimatum", choices)
  if not best then return false end
  enter(me, "ultimatum", me.memory.motive)
  me:demand(target, KINDS[best.deed], best.matter, best:commit())
  return true
end

local function state_goal(me, target)
  local prize = me.memory.prize
  if me:war(target).ground then return end
  if assess.dominance(target) > 0 then
    me:state_goal(target, "containment")
  elseif not lands.is_neighbour(me, target) then
    -- No province of it would join our land.
    me:state_goal(target, "submission")
  elseif prize and prize.owner == target and assess.edge(me, target) < 1 then
    me:state_goal(target, "province", { province = prize })
  end
end

local function declare(me, war)
  local target, reason = war.other, me.memory.motive
  if me.memory.strategy == "ultimatum" then reason = "its ultimatum came to nothing" end
  choose.show(me, "declares war on", war, true)
  enter(me, "war", me.memory.motive)
  local declared, refusal = me:declare_war(target, reason)
  if declared then state_goal(me, target) else finish(me, refusal) end
end

--- The ultimatum is over. If it was defied, the land must now fight or lose face.
local function end_crisis(me, target, reweigh)
  if me:has_ground(target) ~= "ultimatum" then return finish(me, "the crisis has passed") end
  local war = reweigh(me)
  if war.score > 0 and settings.use.wars and me:can("declare_war", target) then return declare(me, war) end
  choose.show(me, "backs down before", war, false)
  local reason = war:objection()
  count_backing_down()
  me:back_down(target, reason)
  finish(me, reason)
end

local function is_waiting(me, target)
  for _, sent in ipairs(me.sent_ultimatums) do
    if sent.other == target then return true end
  end
  local mustered = world.turn - me.memory.since
  if me.memory.strategy == "recruit" and take_sides.opponent(me) then return true end
  return me.memory.strategy == "recruit"
    and (mustered < SHORTEST_MUSTER or mustered < LONGEST_MUSTER and readiness.against(me, target) < READY)
end

--- Take the plan one step further, or end it.
---@param me Land
---@param reweigh fun(me: Land): Choice
function plan.turn(me, reweigh)
  local memory = me.memory
  local target = world.land(memory.target)
  -- A scenario may begin with a target alone, given by its id.
  memory.target, memory.strategy, memory.since = target, memory.strategy or "recruit", memory.since or world.turn
  memory.prize = memory.prize and world.province(memory.prize)
  if not target.alive then return finish(me, "its target has fallen") end
  local relation = me:relation(target)
  if memory.strategy == "war" then
    if relation ~= "war" then finish(me, "the war is over") end
  elseif relation == "war" then
    enter(me, "war", "war has come already")
  elseif me.overlord or relation ~= "neutral" and relation ~= "pact" then
    finish(me, "a treaty settles the matter")
  elseif memory.strategy == "recruit" and me:forbidden("declare_war", target) then
    finish(me, me:forbidden("declare_war", target))
  elseif relation == "pact" then
    if me:relation_ends(target) > world.turn + world.rules.pact_notice then finish(me, "a pact forbids it") end
  elseif not is_waiting(me, target) then
    if memory.strategy == "ultimatum" then return end_crisis(me, target, reweigh) end
    local war = reweigh(me)
    if war.score < SECOND_THOUGHTS then
      choose.show(me, "thinks better of war with", war, false)
      abandon(me, "the war no longer looks worth it")
    elseif not readiness.can_break_in(me, target) and not decisions.war:insists(me, target) then
      abandon(me, "the border is too well held")
    elseif not send_ultimatum(me, target) then
      declare(me, war)
    end
  end
end

return plan
