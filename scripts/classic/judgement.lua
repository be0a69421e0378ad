-- What a classic land makes of itself and of others.

local difficulties = require "difficulties"

local judgement = {}

mod.on("game_start", function()
  mod.storage.first_size = {}
  for _, land in ipairs(world.lands) do mod.storage.first_size[land] = #land.provinces end
end)

local dry_provinces = 0
for _, province in ipairs(world.provinces) do
  if not province.sea then dry_provinces = dry_provinces + 1 end
end

function judgement.is_small(me)
  return #me.provinces < difficulties.level().small * dry_provinces / #world.living
end

function judgement.is_too_strong(land)
  local envied, size = difficulties.level().envied, #land.provinces
  return size > envied.share * dry_provinces and size >= (1 + envied.growth) * mod.storage.first_size[land]
end

function judgement.is_afraid(me, other)
  return other.army > me.army * difficulties.level().fear
end

function judgement.is_losing_a_war(me)
  for _, enemy in ipairs(me.enemies) do
    if judgement.is_afraid(me, enemy) then return true end
  end
  return false
end

function judgement.is_among(land, lands)
  for at = 1, #lands do
    if lands[at] == land then return true end
  end
  return false
end

function judgement.is_neighbour(me, other) return judgement.is_among(other, me.neighbours) end

function judgement.can_reach(me, other)
  return judgement.is_neighbour(me, other) or #me:approaches(other) > 0
end

function judgement.has_common_enemy(me, other)
  for _, enemy in ipairs(me.enemies) do
    if other:relation(enemy) == "war" then return true end
  end
  return false
end

return judgement
