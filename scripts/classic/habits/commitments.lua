-- What ends a plan; and standing by a demand that a mod, a scenario or a player has made in the land's name.

local demands = require "habits.demands"
local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local machine = require "machine"
local record = require "toolkit.record"
local wishes = require "modding.wishes"

local plays = world.ai("classic").plays

local commitments = {}

local function plans_against(land, target)
  return land.memory.target == target and plays(land) and machine.has_plan(land)
end

local function has_threatened(land, target) return plans_against(land, target) and demands.was_issued(land.memory) end

--- Make a plan of a demand that the land's own plan did not issue.
local function stand_by(me, target, demand)
  local plan = me.memory
  if plan.strategy == "ultimatum" and plan.target == target then
    plan.ultimatum = demand
    return machine.allow(me, demand.deadline + 1 - world.turn)
  end
  if machine.has_plan(me) then machine.drop(me, "it stands by a demand") end
  plan.strategy, plan.target, plan.motive, plan.ultimatum = "ultimatum", target, "commitment", demand
  plan.reason, plan.turns_left = "it stands by its demand", 0
  machine.resume(me)
  machine.allow(me, demand.deadline + 1 - world.turn)
end

--- Sizing up both sides is dear, so it does that only now and then, and before each step that others would see.
local function is_time_to_rethink(plan)
  if plan.strategy == "war" or demands.was_refused(plan) then return true end
  if plan.motive == "commitment" then return false end
  return plan.strategy == "ultimatum" or (world.turn - 1) % difficulties.level.every.rethink == 0
    or plan.strategy == "recruit" and plan.turns_left <= difficulties.level.strategy.ultimatum_turns + 2
end

--- Why the plan cannot go on, if it cannot.
local function obstacle(me, plan)
  local target = plan.target
  if not target.alive then return "its target has fallen" end
  local relation = me:relation(target)
  if relation == "war" then return plan.strategy ~= "war" and "they are at war already" end
  if relation == "truce" and plan.strategy == "war" then return "peace was made" end
  if relation ~= "neutral" then return "a treaty forbids it" end
  local objection = me:forbidden("declare_war", target) or wishes.objection("war", me, target)
  if objection or not is_time_to_rethink(plan) then return objection end
  return not me:can("declare_war", target) and "a treaty forbids it" or judgement.doubt(me, target, plan.motive)
end

---@param me Land
function commitments.turn(me)
  local plan, sent = me.memory, me.sent_ultimatums[1]
  if not demands.was_issued(plan) or me:relation(plan.target) == "war" then
    local defier = record.defier(me)
    if sent then
      stand_by(me, sent.other, demands.copy(sent))
    elseif defier then
      stand_by(me, defier, { deadline = world.turn - 1, refused = true })
    end
  end
  if not plan.target or not machine.has_plan(me) then return end
  local reason = obstacle(me, plan)
  if reason then machine.give_up(me, reason) end
end

--- While a player conducts its diplomacy it has no plan. The player's threats still alarm it.
---@param me Land
function commitments.follow_player(me)
  if machine.has_plan(me) then machine.drop(me, "the player decides") end
  machine.tidy_up(me)
end

mod.on("ultimatum_refused", function(event)
  if has_threatened(event.land, event.other) then event.land.memory.ultimatum.refused = true end
end)

local function drop(land, target, reason, event)
  if plans_against(land, target) then machine.drop(land, reason, event.id) end
end

mod.on("ultimatum_met", function(event) drop(event.land, event.other, "its ultimatum was met", event) end)

mod.on("ultimatum_void", function(event) drop(event.land, event.other, "its ultimatum is void", event) end)

mod.on("ultimatum_withdrawn", function(event) drop(event.land, event.other, "it has backed down", event) end)

mod.on("peace_made", function(event)
  drop(event.land, event.other, "peace was made", event)
  drop(event.other, event.land, "peace was made", event)
end)

mod.on("war_declared", function(event)
  local victim = event.other
  local plan = victim.memory
  if plan.strategy ~= "war" and not demands.was_issued(plan) then
    drop(victim, plan.target, "it was attacked while preparing", event)
  end
end)

mod.on("land_destroyed", function(event)
  local fallen = event.land
  drop(fallen, fallen.memory.target, "it has fallen", event)
  if plays(fallen) then machine.tidy_up(fallen) end
  for _, land in ipairs(world.living) do drop(land, fallen, "its target has fallen", event) end
end)

return commitments
