-- The difficulties as settings, and the one in force.

local game_difficulties = require "toolkit.difficulties"
local tables = require "tables"

local difficulties = {}

local settings = mod.settings { near = tables.near, state_turns = tables.state_turns }
local names = {}

difficulties.settings, difficulties.names = settings, names
--- The difficulty in force. One that `mod.difficulty` alone declared counts as standard.
difficulties.name = "standard"
--- Its numbers, shaped like `tables.standard`.
difficulties.level = nil

local function merged(base, changes, path)
  local result = {}
  for key, value in pairs(base) do
    result[key] = type(value) == "table" and merged(value, {}, path) or value
  end
  for key, value in pairs(changes) do
    if rawget(base, key) == nil then
      error(("%s has no '%s'%s"):format(path, key, mod.hint(key, base)), 0)
    elseif type(value) ~= type(base[key]) then
      error(("%s.%s must be a %s"):format(path, key, type(base[key])), 0)
    end
    result[key] = type(value) == "table" and merged(base[key], value, path .. "." .. key) or value
  end
  return result
end

local function declare(name, base, changes, from)
  mod.settings({ [name] = merged(base, changes, "classic." .. name) }, { [name] = from })
  names[#names + 1] = name
  if name == "standard" or name == world.difficulty then
    difficulties.name, difficulties.level = name, settings[name]
  end
end

declare("standard", tables.standard, {})
for name, changes in pairs(tables.differences) do declare(name, tables.standard, changes) end

-- What `difficulties.add` was given, by name. A difficulty that was added in another way has no changes here.
local changes_for = {}

game_difficulties.each_added(function(name, from) declare(name, settings[from], changes_for[name] or {}, from) end)

function difficulties.add(name, definition)
  if rawget(settings, name) then error(("classic.%s exists already; change it with mod.set"):format(name), 0) end
  changes_for[name] = {}
  for key, value in pairs(definition) do changes_for[name][key] = value end
  changes_for[name].from = nil
  game_difficulties.add(name, definition.from)
end

--- Add the same settings to every difficulty.
function difficulties.extend(defaults)
  for _, name in ipairs(names) do mod.settings { [name] = defaults } end
end

local SHARE = { says = "from 0 to 1", holds = function(value) return value <= 1 end }
local WHOLE = { says = "a whole number", holds = function(value) return value % 1 == 0 end }
local PERIOD = { says = "a whole number, 1 or more", holds = function(value) return value >= 1 and value % 1 == 0 end }

-- What some settings must be, besides 0 or more.
local BOUNDS = {
  honour = SHARE,
  follow = SHARE,
  alarm = { chance = SHARE },
  allies = { seek = SHARE, agree = SHARE, revolt = SHARE },
  gift = SHARE,
  bonuses = { upgrade_province = SHARE },
  strategy = {
    surprise = SHARE, annex = SHARE, ultimatum = SHARE, reduce_army_share = SHARE,
    retreat_turns = WHOLE, recruit_turns = WHOLE, ultimatum_turns = WHOLE,
  },
  army = { guard = SHARE, levy_turns = PERIOD },
  expedition = { takes = SHARE },
  treasury = { war_length = PERIOD, last_stand = PERIOD },
  every = { muster = PERIOD, shopping = PERIOD, audience = PERIOD, rethink = PERIOD, courting = PERIOD },
}

local function check(value, path, bound)
  if type(value) == "table" then
    for key, inner in pairs(value) do check(inner, path .. "." .. key, bound and bound[key]) end
  elseif value < 0 or bound and not bound.holds(value) then
    error(("%s must be %s, not %s"):format(path, value < 0 and "0 or more" or bound.says, value), 0)
  end
end

mod.on("mods_loaded", function()
  check(settings.near, "classic.near", WHOLE)
  check(settings.state_turns, "classic.state_turns", WHOLE)
  for _, name in ipairs(names) do check(settings[name], "classic." .. name, BOUNDS) end
end)

return difficulties
