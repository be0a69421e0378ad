-- Marches in the mirror. All are made anew in each turn, so their tables are left until they are read.

local declared = require "declared"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local mirror = require "mirror.mirror"
local readonly = require "sandbox.readonly"

local lands, provinces, array = mirror.lands, mirror.provinces, readonly.array

local FIELDS = declared.fields.march
-- A private key for the row that came from `Mirror.march_rows`, and two places in that row.
local ROW, UNITS, PATH = {}, 9, 10

local completion = {}

function completion.__index(data, key)
  local row = data[ROW]
  if key == "path" then
    local path = {}
    for at = PATH, #row do path[#path + 1] = provinces[row[at]] end
    data.path = array(path)
  elseif key == "units" then
    local plain = data.troops > 0 and data.troops or nil
    data.units = readonly.table(key, row[UNITS] or { [mirror.world.plain_unit] = plain })
  else
    expect.no_field("march", key, FIELDS)
  end
  return data[key]
end

local known = {}

function mirror.derive.world.marches()
  for _, row in ipairs(host.march_rows(#known)) do
    local data = {
      id = row[1], land = lands[row[2]], troops = row[3], province = provinces[row[4]], at = provinces[row[5]],
      next_step = row[6], arrival = row[7], attack = row[8], to = provinces[row[#row]], [ROW] = row,
    }
    known[#known + 1] = readonly.table("march", setmetatable(data, completion), FIELDS)
  end
  return array(table.move(known, 1, #known, 1, {}))
end

local marches = {}

--- So many of the oldest stay, and only the rest are fetched again.
function marches.forget(kept)
  mirror.world.marches = nil
  for at = #known, kept + 1, -1 do known[at] = nil end
end

return marches
