-- The four states of a plan: retreat -> recruit -> ultimatum -> war.
--
--   turns   how long the state lasts
--   chance  that a plan includes it
--   turn    what the land does in each turn of it
--   waits   whether it must go on, though its turns are up

local attacks = require "habits.attacks"
local demands = require "habits.demands"
local difficulties = require "modding.difficulties"
local machine = require "machine"

local function setting(name)
  return function() return difficulties.level.strategy[name] end
end

--- Whether it must put off the next step, since it could not yet attack. In the end it gives up, unless envy drives it
--- or it has made a threat.
local function hesitates(me, plan)
  if plan.motive == "commitment" or attacks.can_strike(me, plan.target) then return false end
  plan.put_off = (plan.put_off or 0) + 1
  me:note("is not ready to strike", plan.target, { delay = plan.put_off })
  if plan.put_off <= difficulties.level.prudence.patience then return true end
  if plan.motive == "envy" or demands.was_refused(plan) then return false end
  machine.give_up(me, "it has found no opening")
  return true
end

-- The land cuts its army and saves its gold. That is done in habits/economy.lua.
machine.add_state("retreat", { turns = setting "retreat_turns" })

-- From here on it raises the largest army that it can, and habits/armies.lua masses that toward the target.
machine.add_state("recruit", { after = "retreat", turns = setting "recruit_turns", waits = hesitates })

-- It makes a demand. If that is met, the plan ends: only a refusal leads on to war.
machine.add_state("ultimatum", {
  after = "recruit",
  chance = setting "ultimatum",
  -- The answer comes at the end of the last turn of notice, so the war begins one turn later.
  turns = function() return difficulties.level.strategy.ultimatum_turns + 1 end,
  turn = function(me, plan)
    if demands.was_refused(plan) then return machine.move_on(me) end
    if demands.was_issued(plan) then return end
    local issued = demands.issue(me, plan)
    if not issued then return machine.move_on(me, "there is nothing to demand") end
    plan.ultimatum = issued
    machine.allow(me, issued.deadline + 1 - world.turn)
  end,
  waits = function(_, plan) return not demands.was_refused(plan) end,
})

-- It declares war, for one province or for the whole land, and the plan lasts until the peace.
machine.add_state("war", {
  turn = function(me, plan)
    if me:relation(plan.target) == "war" or hesitates(me, plan) then return end
    local reason = demands.was_refused(plan) and demands.grievance(plan.ultimatum) or plan.reason
    local wants_all = plan.motive == "conquer" or me:roll("annex", plan.target) < difficulties.level.strategy.annex
    if me:declare_war(plan.target, reason) and not wants_all then demands.state_goal(me, plan.target) end
  end,
})
