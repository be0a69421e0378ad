-- What a classic land makes of itself and of others.

local difficulties = require "difficulties"
local lands = require "toolkit.lands"

local world = world

local judgement = {}

mod.on("game_start", function()
  mod.storage.first_size = {}
  for _, land in ipairs(world.lands) do mod.storage.first_size[land] = #land.provinces end
end)

mod.on("land_founded", function(event) mod.storage.first_size[event.land] = #event.land.provinces end)

local dry_provinces = 0
for _, province in ipairs(world.provinces) do
  if not province.sea then dry_provinces = dry_provinces + 1 end
end

function judgement.is_small(me)
  return #me.provinces < difficulties.level.small * dry_provinces / #world.living
end

-- Once a turn: on a large map, doing this for each land would cost more than all its rolls.
local surveyed_in, envied, free_provinces

local function survey()
  local too_strong, living = difficulties.level.envied, world.living
  local least = too_strong.share * dry_provinces
  surveyed_in, envied, free_provinces = world.turn, {}, dry_provinces
  for at = 1, #living do
    local land = living[at]
    local size = #land.provinces
    free_provinces = free_provinces - size
    if size > least and size >= (1 + too_strong.growth) * mod.storage.first_size[land] then
      envied[#envied + 1] = land
    end
  end
end

--- The lands that have grown too strong.
function judgement.the_envied()
  if surveyed_in ~= world.turn then survey() end
  return envied
end

function judgement.is_land_left_to_settle()
  if surveyed_in ~= world.turn then survey() end
  return free_provinces > 0
end

function judgement.is_afraid(me, other)
  return other.army > me.army * difficulties.level.fear
end

function judgement.is_losing_a_war(me)
  for _, enemy in ipairs(me.enemies) do
    if judgement.is_afraid(me, enemy) then return true end
  end
  return false
end

--- A land's modifier, in percent, less what its technologies and institution give. A classic land
--- knows nothing of those, in itself or in others, but it does see what treaties and mods do.
function judgement.circumstances(land, modifier)
  local percent = land.modifiers[modifier]
  if percent == 0 then return 0 end
  for name in pairs(land.technologies) do percent = percent - (world.technologies[name].modifiers[modifier] or 0) end
  return percent - (land.institution and world.institutions[land.institution].modifiers[modifier] or 0)
end

function judgement.can_reach(me, other)
  return lands.is_neighbour(me, other) or #me:approaches(other) > 0
end

return judgement
