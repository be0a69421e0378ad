-- The states of a plan, and the events that end one.
-- While a plan runs, economy.lua and armies.lua read its state to size and to place the army.

local armies = require "armies"
local demands = require "demands"
local difficulties = require "difficulties"
local machine = require "machine"

local plays = world.ai("classic").plays

local function setting(name)
  return function() return difficulties.level.strategy[name] end
end

machine.add_state("retreat", { turns = setting "retreat_turns" })

--- Whether a prudent land must put off the next step. When its patience is at an end, only envy goes on.
local function hesitates(me, plan)
  if armies.can_strike(me, plan.target) then return false end
  plan.put_off = (plan.put_off or 0) + 1
  me:note("is not ready to strike", plan.target, { delay = plan.put_off })
  if plan.put_off <= difficulties.level.prudence.patience then return true end
  if plan.motive == "envy" then return false end
  machine.give_up(me, "it has found no opening")
  return true
end

machine.add_state("recruit", { after = "retreat", turns = setting "recruit_turns", waits = hesitates })

local function was_issued(plan) return type(plan.ultimatum) == "table" and plan.ultimatum.deadline end

machine.add_state("ultimatum", {
  after = "recruit",
  chance = setting "ultimatum",
  -- The answer comes at the end of the last turn of notice, so the war begins one turn later.
  turns = function() return difficulties.level.strategy.ultimatum_turns + 1 end,
  turn = function(me, plan)
    if not was_issued(plan) then
      local issued = demands.issue(me, plan)
      if not issued then return machine.move_on(me, "there is nothing to demand") end
      plan.ultimatum = issued
      machine.allow(me, issued.deadline + 1 - world.turn)
    elseif plan.ultimatum.refused then
      machine.move_on(me)
    end
  end,
  -- Only a refusal leads on to war, whatever the count of turns says.
  waits = function(_, plan) return not (was_issued(plan) and plan.ultimatum.refused) end,
})

machine.add_state("war", {
  turn = function(me, plan)
    if me:relation(plan.target) == "war" or hesitates(me, plan) then return end
    local refused = was_issued(plan) and plan.ultimatum.refused
    me:declare_war(plan.target, refused and demands.grievance(plan.ultimatum) or plan.reason)
  end,
})

local function plans_against(land, target)
  return land.memory.target == target and plays(land) and machine.has_plan(land)
end

local function drop_on(name, reason)
  mod.on(name, function(event)
    if plans_against(event.land, event.other) then machine.drop(event.land, reason, event.id) end
  end)
end

drop_on("ultimatum_met", "its ultimatum was met")
drop_on("ultimatum_void", "its ultimatum is void")

mod.on("ultimatum_refused", function(event)
  local plan = event.land.memory
  if plans_against(event.land, event.other) and was_issued(plan) then plan.ultimatum.refused = true end
end)

mod.on("peace_made", function(event)
  for land, target in pairs { [event.land] = event.other, [event.other] = event.land } do
    if plans_against(land, target) then machine.drop(land, "peace was made", event.id) end
  end
end)

mod.on("war_declared", function(event)
  local victim = event.other
  if plays(victim) and machine.has_plan(victim) and victim.memory.strategy ~= "war" then
    machine.drop(victim, "it was attacked while preparing", event.id)
  end
end)

mod.on("land_destroyed", function(event)
  local fallen = event.land
  if plans_against(fallen, fallen.memory.target) then machine.drop(fallen, "it has fallen") end
  if plays(fallen) then machine.tidy_up(fallen) end
  for _, land in ipairs(world.living) do
    if plans_against(land, fallen) then machine.drop(land, "its target has fallen", event.id) end
  end
end)
