-- What `require "classic"` gives: ways to change the AI without copying it. All are for load time.

local chances = require "dice.chances"
local definitions = require "modding.definitions"
local demands = require "habits.demands"
local difficulties = require "modding.difficulties"
local machine = require "machine"
local wishes = require "modding.wishes"

local checked, claim = definitions.checked, definitions.claim

---@class classic
local classic = {}

--- Add a difficulty to the game. `from` names the one that it starts as (default "standard"); the other keys
--- are shaped like tables.lua.
---@param name string
---@param definition table
function classic.difficulty(name, definition)
  if type(name) ~= "string" or type(definition) ~= "table" then
    error("write classic.difficulty(name, { ... })", 0)
  end
  difficulties.add(name, definition)
end

--- Multiply an action's chance, pair by pair. `why` shows the label.
---@param action string
---@param label string
---@param factor fun(me: Land, other: Land): number
---@param most number? The most that `factor` ever gives. With it, `factor` is called only for rolls that could matter.
function classic.multiplier(action, label, factor, most)
  if type(action) ~= "string" or type(label) ~= "string" or type(factor) ~= "function"
    or most ~= nil and type(most) ~= "number" then
    error("write classic.multiplier(action, label, function(me, other) ... end)", 0)
  end
  chances.add_multiplier(action, { label = label, factor = factor, most = most })
end

--- Add a motive to a decision of this AI alone. `toolkit.motives.add` gives one to every AI.
---@type fun(decision: string, label: string, points: fun(me: Land, subject: any, detail: any): number?)
classic.motive = wishes.decisions.motive

---@class classic.Action
---@field chance? number Each turn, toward each other land. It becomes a setting of every difficulty.
---@field player_chance? number Toward the player. Default: `chance`.
---@field table? "peace"|"war" Default "peace".
---@field warlike? boolean Whether `aggression` multiplies it.
---@field allowed? fun(me: Land, other: Land): boolean, string? Whether to act, and if not, why.
---@field act? fun(me: Land, other: Land): boolean? False if nothing came of it: then it is not counted.

local function add_action(name, action)
  if not (action.chance and action.act) then
    local missing = action.chance and "act must be a function" or "chance must be a number"
    error(("a new action's %s; or name one to replace%s"):format(missing, mod.hint(name, chances.actions)), 0)
  end
  chances.add_action(name, action)
  difficulties.extend {
    [action.table] = { [name] = action.chance },
    player = { [action.table] = { [name] = action.player_chance or action.chance } },
  }
end

local function replace_action(name, parts)
  local action = chances.actions[name]
  if parts.table and parts.table ~= action.table then
    error(("the action '%s' is in the table %s, and cannot move"):format(name, action.table), 0)
  end
  for key, value in pairs(parts) do action[key] = value end
  for _, level in ipairs(difficulties.names) do
    local function set(sheet, path, chance)
      if chance and rawget(sheet[action.table], name) then
        mod.set(("classic.%s.%s%s.%s"):format(level, path, action.table, name), chance)
      end
    end
    set(difficulties.settings[level], "", parts.chance)
    set(difficulties.settings[level].player, "player.", parts.player_chance or parts.chance)
  end
end

--- Add an action to the tables, or replace the parts given of one that exists.
---@param name string
---@param definition classic.Action
function classic.action(name, definition)
  local action = checked("action", name, definition, {
    chance = "number or nil",
    player_chance = "number or nil",
    table = "string or nil",
    warlike = "boolean or nil",
    allowed = "function or nil",
    act = "function or nil",
  })
  if action.table and action.table ~= "peace" and action.table ~= "war" then
    error('an action\'s table is "peace" or "war"', 0)
  end
  for _, chance in ipairs { action.chance or 0, action.player_chance } do
    if chance < 0 or chance > 1 then error(("an action's chance must be from 0 to 1, not %s"):format(chance), 0) end
  end
  claim("action", name, action)
  if chances.actions[name] then replace_action(name, action) else add_action(name, action) end
end

---@class classic.State
---@field after? string The state that it follows. A new state without it comes first.
---@field chance? number|fun(me: Land, plan: table): number That a plan includes it. Default 1.
---@field turns? integer|fun(me: Land, plan: table): integer How long it lasts. Default 3.
---@field turn? fun(me: Land, plan: table) Each turn in the state, the first included.
---@field leave? fun(me: Land, plan: table) Once, when the plan moves on or is dropped.

--- Add a state to the strategy machine, or replace the parts given of one that exists.
---@param name string
---@param definition classic.State
function classic.state(name, definition)
  local state = checked("state", name, definition, {
    after = "string or nil",
    chance = "number or function or nil",
    turns = "number or function or nil",
    turn = "function or nil",
    leave = "function or nil",
  })
  if name == "idle" or state.after == "war" or state.after == name or name == "war" and state.after then
    error("war ends every plan, and idle is the lack of one: no state can follow war, or be idle", 0)
  elseif state.after and not machine.states[state.after] then
    error(("there is no state '%s'%s"):format(state.after, mod.hint(state.after, machine.states)), 0)
  end
  if type(state.chance) == "number" and (state.chance < 0 or state.chance > 1) then
    error(("a state's chance must be from 0 to 1, not %s"):format(state.chance), 0)
  elseif type(state.turns) == "number" and (state.turns < 0 or state.turns % 1 ~= 0) then
    error(("a state's turns must be a whole number, 0 or more, not %s"):format(state.turns), 0)
  end
  -- A doubtful guess ends with the choices, so a hint that ends in "?" is a sure one.
  local hint = not (state.after or machine.states[name]) and mod.hint(name, machine.states)
  if hint and hint:find("?$") then error(("there is no state '%s' to replace%s"):format(name, hint), 0) end
  claim("state", name, state)
  -- A `turn` of its own replaces the wait for an answer to the ultimatum, too.
  if state.turn then state.waits = false end
  machine.add_state(name, state)
end

---@class classic.Ultimatum
---@field weight? number How often it is drawn, against the weights in `demands`. Default 1.
---@field demand fun(me: Land, target: Land): string?, table? The kind and terms of a `demand` order.

--- Add a kind of ultimatum, or replace the demand of one that exists.
---@param name string
---@param definition classic.Ultimatum
function classic.ultimatum(name, definition)
  local kind = checked("ultimatum", name, definition, { weight = "number or nil", demand = "function" })
  claim("ultimatum", name, kind)
  if not demands.kinds[name] then
    difficulties.extend { demands = { [name] = kind.weight or 1 } }
  elseif kind.weight then
    for _, level in ipairs(difficulties.names) do
      mod.set(("classic.%s.demands.%s"):format(level, name), kind.weight)
    end
  end
  demands.add(name, kind.demand)
end

return setmetatable(classic, {
  __index = function(_, key) error(("classic has no '%s'%s"):format(key, mod.hint(key, classic)), 0) end,
})
