-- The difficulties as settings, and the one in force.

local tables = require "tables"

local difficulties = {}

local settings = mod.settings { reach = tables.reach }
local names = {}

difficulties.settings = settings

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

function difficulties.names() return names end

--- A difficulty that another AI's mod declared counts as standard here.
function difficulties.name() return is_level(world.difficulty) and world.difficulty or "standard" end

local level

--- The numbers in force, shaped like `tables.standard`.
function difficulties.level() return level or settings[difficulties.name()] end

local CHANCES = { honour = true, surprise = true, ultimatum = true, upgrade_province = true, gift = true }

local function check(values, path)
  for key, value in pairs(values) do
    if type(value) == "table" then
      check(value, path .. "." .. key)
    elseif value < 0 or value > 1 and CHANCES[key] then
      error(("%s.%s must be %s, not %s"):format(path, key, CHANCES[key] and "from 0 to 1" or "0 or more", value), 0)
    elseif key:find("_turns$") and value % 1 ~= 0 then
      error(("%s.%s must be a whole number, not %s"):format(path, key, value), 0)
    end
  end
end

mod.on("mods_loaded", function()
  check(settings, "classic")
  level = difficulties.level()
end)

return difficulties
