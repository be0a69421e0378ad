-- A personality is a row of factors around 1. Each is a setting: --set strategist.warlord.attack=2

local settings = require "settings"

local ROWS = {
  balanced = {},
  warlord = { expand = 0.9, build = 0.9, attack = 1.5, research = 0.7, peace = 0.6, honour = 0.6, caution = 0.7 },
  builder = { expand = 1.4, build = 1.4, attack = 0.6, research = 0.9, peace = 1.3, honour = 1.2, caution = 1.2 },
  scholar = { expand = 0.8, attack = 0.7, research = 1.6, peace = 1.2, honour = 1.3, caution = 1.2 },
}

---@class Temperament
---@field expand number Free land.
---@field build number Mines.
---@field attack number Troops, attacks and wars.
---@field research number Labs and institutions.
---@field peace number Treaties.
---@field honour number Keeping its word.
---@field caution number Garrisons, and the fear of defeat.

local COLUMNS = { expand = 1, build = 1, attack = 1, research = 1, peace = 1, honour = 1, caution = 1 }

local function fault(_, factor) return factor <= 0 and " must be a number above 0, not " .. factor end

local personalities = require("toolkit.personalities").new("strategist", settings, COLUMNS, fault)

--- Add a personality. A factor that is left out is 1.
---@param name string
---@param row Temperament
function personalities.add(name, row) mod.settings(personalities.declare(name, row)) end

for name, row in pairs(ROWS) do personalities.add(name, row) end

mod.on("mods_loaded", function() personalities.check() end)

return personalities
