-- Revolts.  realpolitik run europe --mod revolts
--
--   unrest   a field of provinces, and a modifier that follows it
--   demands  a decision: what a ruler answers to those who are ready to rise
--   risings  a new land, or a fallen one, and its war
--   aid      an order, which every AI gives by its worth

local demands = require "demands"
local risings = require "risings"
local settings = require "settings"
local unrest = require "unrest"
require "aid"

-- A misspelt AI should stop the game now, and not at the first rising.
mod.on("game_start", function() if settings.ai ~= "" then world.ai(settings.ai) end end)

mod.on("turn_end", function()
  risings.conclude()
  for _, land in ipairs(world.living) do
    -- Lands are reckoned in different turns, so that risings do not all come at once.
    local is_due = (world.turn + #land.id) % settings.interval == 0
    if is_due and land.provinces[1] then demands.consider(land, unrest.reckon(land)) end
  end
end)
