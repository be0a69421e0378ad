-- Marches in the mirror. All are made anew in each turn, so their tables are left until they are read.

local declared = require "declared"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local mirror = require "mirror.mirror"
local readonly = require "sandbox.readonly"

local lands, provinces, array = mirror.lands, mirror.provinces, readonly.array

local FIELDS = declared.fields.march
-- A private key for the row that came from `Mirror.march_rows`, and three places in that row.
local ROW, TROOPS, UNITS, PATH = {}, 3, 9, 10

--- Under fog, `guess` gives a march's troops and kinds as the viewer believes them to be.
local marches = { guess = nil }

local function by_kind(troops, units)
  return readonly.table("units", units or { [mirror.world.plain_unit] = troops > 0 and troops or nil })
end

local completion = {}

function completion.__index(data, key)
  local row = data[ROW]
  if marches.guess and (key == "troops" or key == "units") then
    local troops, units = marches.guess(data, row[TROOPS], row[UNITS])
    return key == "troops" and troops or by_kind(troops, units)
  elseif key == "path" then
    local path = {}
    for at = PATH, #row do path[#path + 1] = provinces[row[at]] end
    data.path = array(path)
  elseif key == "units" then
    data.units = by_kind(data.troops, row[UNITS])
  else
    expect.no_field("march", key, FIELDS)
  end
  return data[key]
end

local known = {}

function mirror.derive.world.marches()
  for _, row in ipairs(host.march_rows(#known)) do
    local data = {
      id = row[1], land = lands[row[2]], province = provinces[row[4]], at = provinces[row[5]],
      next_step = row[6], arrival = row[7], attack = row[8], to = provinces[row[#row]], [ROW] = row,
    }
    data.troops = not marches.guess and row[TROOPS] or nil
    known[#known + 1] = readonly.table("march", setmetatable(data, completion), FIELDS)
  end
  return array(table.move(known, 1, #known, 1, {}))
end

--- So many of the oldest stay, and only the rest are fetched again.
function marches.forget(kept)
  mirror.world.marches = nil
  for at = #known, kept + 1, -1 do known[at] = nil end
end

return marches
