-- Dynasties.  realpolitik run europe-1914 --mod dynasties
--
--   rulers      fields: who reigns, and how a reign begins and ends
--   traits      how a ruler's character moves each AI
--   marriages   a treaty, which every AI plays by its worth
--   succession  who gets an empty throne, and the decision to take a second crown
--   pretenders  a decision, a new land and political edits: civil wars

local rulers = require "rulers"
local settings = require "settings"
local succession = require "succession"
require "marriages"
require "traits"

mod.on("game_start", function()
  for _, land in ipairs(world.living) do rulers.introduce(land) end
end)

mod.on("turn_end", function()
  local is_new_year = world.turn % settings.turns_per_year == 0
  for _, land in ipairs(world.living) do
    -- Another mod may have founded it, or this one may have joined a game under way.
    rulers.introduce(land)
    local death = is_new_year and not land.fields.union and rulers.grow_older(land)
    if death then succession.settle(land, death) end
  end
  for _, land in ipairs(world.living) do
    if land.fields.union then succession.keep_union(land) end
  end
end)
