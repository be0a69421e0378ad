-- The difficulties as settings, and the one in force.

local tables = require "tables"

local difficulties = {}

local settings = mod.settings { near = tables.near, state_turns = tables.state_turns }
local names = {}

difficulties.settings, difficulties.names = settings, names
--- The difficulty in force. One that another AI's mod declared counts as standard here.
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

local function declare(name, base, changes)
  mod.difficulty(name)
  mod.settings { [name] = merged(base, changes, "classic." .. name) }
  names[#names + 1] = name
  if name == "standard" or name == world.difficulty then
    difficulties.name, difficulties.level = name, settings[name]
  end
end

declare("standard", tables.standard, {})
for name, changes in pairs(tables.differences) do declare(name, tables.standard, changes) end

local function is_level(name) return type(rawget(settings, name)) == "table" end

function difficulties.add(name, definition)
  local changes, from = {}, definition.from or "standard"
  if not is_level(from) then
    error(("there is no difficulty '%s'%s"):format(from, mod.hint(from, settings)), 0)
  elseif rawget(settings, name) then
    error(("classic.%s exists already; change it with mod.set"):format(name), 0)
  end
  for key, value in pairs(definition) do changes[key] = value end
  changes.from = nil
  declare(name, settings[from], changes)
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
  gift = SHARE,
  bonuses = { upgrade_province = SHARE },
  strategy = {
    surprise = SHARE, ultimatum = SHARE, reduce_army_share = SHARE,
    retreat_turns = WHOLE, recruit_turns = WHOLE, ultimatum_turns = WHOLE,
  },
  army = { levy = SHARE, guard = SHARE, levy_turns = PERIOD },
  expedition = { takes = SHARE },
  treasury = { war_length = PERIOD },
  every = { muster = PERIOD, shopping = PERIOD, audience = PERIOD, rethink = PERIOD },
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
