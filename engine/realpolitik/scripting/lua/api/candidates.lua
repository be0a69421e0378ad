-- What an AI should think of doing with a mod's mechanic: lists of its arguments.

local expect = require "api.expect"
local mirror = require "mirror.mirror"
local readonly = require "sandbox.readonly"

local land_index, province_index = readonly.land_index, readonly.province_index

-- So that a turn's cost does not grow with the square of the map.
local MOST_LANDS = 50
local MOST_CANDIDATES = 2000

local candidates = {}

local function lands_near(me)
  local found, living = {}, mirror.world.living
  local lists = #living <= MOST_LANDS and { living }
    or { me:nearest(MOST_LANDS), me.neighbours, me.partners, me.enemies }
  for _, lands in ipairs(lists) do
    for _, land in ipairs(lands) do found[land_index[land]] = land ~= me or nil end
  end
  return mirror.in_order(found, mirror.lands)
end

local function provinces_near(me)
  local found = {}
  for _, province in ipairs(me.provinces) do
    found[province_index[province]] = true
    for _, beside in ipairs(province.borders) do found[province_index[beside]] = true end
  end
  return mirror.in_order(found, mirror.provinces)
end

local function values_for(me, kind, argument)
  if argument.type == "land" then return lands_near(me) end
  if argument.type == "province" then return kind == "building" and me.provinces or provinces_near(me) end
  if argument.type ~= "provinces" then return argument.choices or {} end
  local singles = {}
  for at, province in ipairs(provinces_near(me)) do singles[at] = { province } end
  return singles
end

--- Every combination of lands, provinces and choices. There is no guessing an amount, so none then.
function candidates.usual(me, kind, arguments)
  local lists = { {} }
  for at, argument in ipairs(arguments) do
    local longer, values = {}, values_for(me, kind, argument)
    for _, earlier in ipairs(lists) do
      for _, value in ipairs(#longer < MOST_CANDIDATES and values or {}) do
        local list = { table.unpack(earlier) }
        list[at] = value
        longer[#longer + 1] = list
      end
    end
    lists = longer
  end
  return lists
end

local function is_a_list(value) return type(value) == "table" and not (land_index[value] or province_index[value]) end

--- A mod's own. Where there is one argument, each may be the bare value.
function candidates.checked(given, arguments, wrong)
  if not is_a_list(given) then wrong("candidates", "a list", given) end
  local lists = {}
  for at, each in ipairs(given) do
    local is_list = is_a_list(each)
    if #arguments == 1 and arguments[1].type == "provinces" then
      -- One province, a list of them, or that list as the only argument.
      each = not is_list and { { each } } or is_a_list(each[1]) and each or { each }
    elseif #arguments == 1 and not is_list then
      each = { each }
    elseif not is_list or #each ~= #arguments then
      wrong("candidates", ("lists of %d arguments"):format(#arguments), each)
    end
    lists[at] = {}
    for position, argument in ipairs(arguments) do
      local ok, value = pcall(expect[argument.type], each[position], argument.name)
      if not ok then wrong("candidates", "of the type " .. argument.type, each[position]) end
      lists[at][position] = value
    end
  end
  return lists
end

return candidates
