-- From the choice of a war to its declaration: `recruit`, perhaps `ultimatum`, and `war`.
-- The plan is kept in `me.memory` as `strategy`, `target`, `prize`, `motive` and `since`.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local record = require "toolkit.record"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local choose_demand = require "diplomacy.choose_demand"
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
local RULED_OUT_FOR = 16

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

local function enemies_of_both(me, other) return #me.enemies + #other.enemies end

--- Think no more of a war for a while, or until either land's wars change.
---@param me Land
---@param other Land
function plan.rule_out(me, other)
  me.memory.ruled_out = me.memory.ruled_out or {}
  me.memory.ruled_out[other] = { turn = world.turn, enemies = enemies_of_both(me, other) }
end

--- The turn in which it ruled out that war, if that still holds.
---@param me Land
---@param other Land
---@return integer?
function plan.ruled_out_since(me, other)
  local ruling = me.memory.ruled_out and me.memory.ruled_out[other]
  if not ruling then return nil end
  if world.turn < ruling.turn + RULED_OUT_FOR and ruling.enemies == enemies_of_both(me, other) then
    return ruling.turn
  end
  me.memory.ruled_out[other] = nil
end

local function abandon(me, reason)
  plan.rule_out(me, me.memory.target)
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

local function send_ultimatum(me, target)
  local demand, kind = choose_demand(me, target, me.memory.prize)
  if not demand then return false end
  enter(me, "ultimatum", me.memory.motive)
  me:demand(target, kind, demand.matter, demand:commit())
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
