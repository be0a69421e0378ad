-- The strategy machine, which takes a plan from each state to the next. states.lua says what the states do, and
-- habits/commitments.lua what ends a plan.
--
-- A plan lives in me.memory:
--   strategy    its present state
--   target      the land that it is against
--   ultimatum   whether it includes one; once issued, the demand
--   turns_left  until the declaration
--   upcoming    the states still to come before war
--   motive      the action that began it, or "commitment" for a demand made in its name; `reason` is that in words
--   put_off     the turns that it has waited to strike

local difficulties = require "modding.difficulties"
local wishes = require "modding.wishes"

local USUAL_TURNS = difficulties.settings.state_turns
local PLAN_FIELDS = { "strategy", "target", "ultimatum", "turns_left", "upcoming", "motive", "reason", "put_off" }

local machine = {}

local states, sequence = {}, {}
machine.states = states

--- Add a state after another (or first of all), or replace the parts given of one that exists.
function machine.add_state(name, definition)
  local state = states[name] or { count = mod.counter("state", name) }
  if definition.after or not states[name] and name ~= "war" then
    local position = 1
    for at = #sequence, 1, -1 do
      if sequence[at] == name then table.remove(sequence, at) end
    end
    for at, earlier in ipairs(sequence) do
      if earlier == definition.after then position = at + 1 end
    end
    table.insert(sequence, position, name)
  end
  for key, value in pairs(definition) do state[key] = value end
  states[name] = state
end

local function value_of(state, key, default, me)
  local value = state[key]
  if type(value) == "function" then value = value(me, me.memory) end
  return value or default
end

local function turns_of(me, names)
  local turns = 0
  for _, name in ipairs(names) do turns = turns + value_of(states[name], "turns", USUAL_TURNS, me) end
  return math.floor(turns)
end

local function includes(me, plan, name)
  local chance, roll = value_of(states[name], "chance", 1, me), me:roll("state " .. name, plan.target)
  if name ~= "ultimatum" then return roll < chance end
  if plan.ultimatum == nil then
    plan.ultimatum = roll < wishes.chance(plan.motive == "conquer" and 0 or chance, "demand", me, plan.target)
  end
  return plan.ultimatum
end

--- Dice decide now which states the plan will include, so that `turns_left` is known from the start.
local function chart_after(me, current)
  local plan, upcoming, passed = me.memory, {}, current == nil
  for _, name in ipairs(sequence) do
    if passed and includes(me, plan, name) and turns_of(me, { name }) > 0 then upcoming[#upcoming + 1] = name end
    passed = passed or name == current
  end
  return upcoming
end

function machine.has_plan(me) return states[me.memory.strategy or ""] ~= nil end

local function announce(me, state, reason, cause)
  mod.emit("strategy_changed", { land = me, other = me.memory.target, kind = state, reason = reason, cause = cause })
end

local function leave(me, plan)
  local state = states[plan.strategy]
  if state and state.leave then state.leave(me, plan) end
end

local function play(me, plan)
  local state = states[plan.strategy]
  if state and state.turn then state.turn(me, plan) end
end

local function enter_next(me, plan, reason)
  plan.strategy = table.remove(plan.upcoming, 1) or "war"
  if plan.strategy == "war" then plan.turns_left = 0 end
  states[plan.strategy].count()
  announce(me, plan.strategy, reason)
  play(me, plan)
end

--- Make sure that at least `turns` pass before the next state.
function machine.allow(me, turns)
  local plan = me.memory
  plan.turns_left = math.max(plan.turns_left, turns + turns_of(me, plan.upcoming))
end

--- Cut the present state short.
function machine.move_on(me, reason)
  local plan = me.memory
  leave(me, plan)
  plan.turns_left = turns_of(me, plan.upcoming)
  enter_next(me, plan, reason)
end

function machine.begin(me, target, motive, reason)
  local plan = me.memory
  plan.target, plan.motive, plan.reason = target, motive, reason
  if me:roll("surprise", target) < difficulties.level.strategy.surprise and not wishes.urge("demand", me, target) then
    plan.upcoming, plan.ultimatum, plan.reason = {}, false, "a surprise attack"
  else
    plan.upcoming = chart_after(me, nil)
  end
  plan.turns_left = turns_of(me, plan.upcoming)
  enter_next(me, plan, plan.reason)
end

--- End the plan. Handlers call this too, so the state's `leave` waits for a turn in which it can give orders.
function machine.drop(me, reason, cause)
  local plan, ended = me.memory, {}
  announce(me, "idle", reason, cause)
  for _, key in ipairs(PLAN_FIELDS) do ended[key] = plan[key] end
  if states[plan.strategy].leave then
    for key, value in pairs(plan) do ended[key] = value end
    plan.leaving = ended
  end
  for _, key in ipairs(PLAN_FIELDS) do plan[key] = nil end
  plan.strategy = "idle"
end

--- Drop the plan in the land's own turn, and with it any threat that it has made.
function machine.give_up(me, reason)
  local target = me.memory.target
  machine.drop(me, reason)
  if me:relation(target) == "neutral" and me:can("back_down", target) then me:back_down(target, reason) end
end

--- Run the `leave` of a plan that has been dropped.
function machine.tidy_up(me)
  local ended = me.memory.leaving
  if ended then
    me.memory.leaving = nil
    leave(me, ended)
  end
end

function machine.turn(me)
  local plan = me.memory
  if states[plan.strategy] then
    plan.turns_left = math.max(0, plan.turns_left - 1)
    local waits = states[plan.strategy].waits
    local is_due = plan.strategy ~= "war" and plan.turns_left <= turns_of(me, plan.upcoming)
    if is_due and not (waits and waits(me, plan)) then
      leave(me, plan)
      enter_next(me, plan)
    else
      play(me, plan)
    end
  end
  if plan.leaving then machine.tidy_up(me) end
end

--- Complete a plan that begins in the middle: `strategy` and `target` are set.
function machine.resume(me)
  local plan = me.memory
  plan.upcoming = plan.strategy == "war" and {} or chart_after(me, plan.strategy)
  plan.reason = plan.reason or "it has long planned this"
  if plan.strategy == "war" then
    plan.turns_left = 0
  elseif not plan.turns_left then
    plan.turns_left = 1 + turns_of(me, { plan.strategy }) + turns_of(me, plan.upcoming)
  end
end

return machine
