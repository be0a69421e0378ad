-- A personality is a row of weights. Each is a setting: --set utility.warlord.attack=200

local settings = require "settings"

-- `likes` is the modifier that it looks for in technologies and institutions.
local ROWS = {
  warlord = { expand = 80, build = 90, attack = 170, research = 60, peace = 40, likes = "attack" },
  builder = { expand = 160, build = 140, attack = 50, research = 80, peace = 120, likes = "income" },
  scholar = { expand = 70, build = 100, attack = 60, research = 110, peace = 110, likes = "research" },
}

---@class Weights
---@field expand number Colonies and free land.
---@field build number Mines.
---@field attack number Troops, attacks and wars.
---@field research number Labs and technologies.
---@field peace number Treaties.
---@field likes string

local COLUMNS = { expand = 100, build = 100, attack = 100, research = 100, peace = 100, likes = "income" }
local MODIFIERS = { attack = true, defence = true, growth = true, income = true, research = true, upkeep = true }

local function fault(column, value)
  if column ~= "likes" then return value < 0 and " must be 0 or more, not " .. value end
  return not MODIFIERS[value] and (": there is no modifier '%s'%s"):format(value, mod.hint(value, MODIFIERS))
end

local personalities = require("toolkit.personalities").new("utility", settings, COLUMNS, fault)

--- Add a personality. A weight that is left out is 100.
---@param name string
---@param row Weights
function personalities.add(name, row) mod.settings(personalities.declare(name, row)) end

for name, row in pairs(ROWS) do personalities.add(name, row) end

mod.on("mods_loaded", function() personalities.check() end)

return personalities
