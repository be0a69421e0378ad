-- What lies within so many turns of a province. Most questions are about one turn, and the answer to
-- those never changes, whoever owns the land.

local search = require "toolkit.search"
local terrain = require "toolkit.terrain"

local within_a_turn = {}

---@param land Land Whose troops would march.
---@param province Province
---@param turns integer
---@return Province[] reached Nearest first, beginning with the province itself. Other lands' may be left out.
---@return table<Province, integer> turns
return function(land, province, turns)
  if turns > 1 then return search.from(land, province, turns, true) end
  within_a_turn[province] = within_a_turn[province] or { terrain.reach(land, { province }, 1) }
  return within_a_turn[province][1], within_a_turn[province][2]
end
