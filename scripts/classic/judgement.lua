-- What a classic land makes of itself and of others.

local difficulties = require "difficulties"
local lands = require "toolkit.lands"
local threat = require "toolkit.threat"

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

function judgement.is_defending(me, enemy) return lands.is_among(me, me:war(enemy).defenders) end

--- Whether a war is young, and nobody has fallen in it.
function judgement.awaits_battle(me, enemy)
  local war = me:war(enemy)
  return next(war.losses) == nil and world.turn < war.since + difficulties.level.army.patience
end

--- Its army, and the troops that it could buy in good time.
local function strength(land)
  local gold = land.gold + land.income * difficulties.level.prudence.arming_turns
  return land.army + gold * world.rules.troop_unit / math.max(1, land:price("recruit"))
end

--- Why a prudent land gives up the thought of this war, if it does. Envy is blind.
function judgement.doubt(me, target, motive)
  if motive == "envy" then return nil end
  if me.enemies[1] then return "it has another war to fight" end
  local ours, theirs = strength(me), strength(target)
  local with_us, with_them = threat.sides(me, target)
  ours, theirs = ours + math.max(0, with_us - me.army), theirs + math.max(0, with_them - target.army)
  if me.traced then me:note("sizes up", target, { ours = math.floor(ours), theirs = math.floor(theirs) }) end
  return theirs > ours * difficulties.level.prudence.hopeless and "it could not hope to win" or nil
end

return judgement
