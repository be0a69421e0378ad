-- What a classic land makes of itself and of others.

local difficulties = require "modding.difficulties"
local lands = require "toolkit.lands"
local price = require "toolkit.price"
local strength = require "toolkit.strength"
local threat = require "toolkit.threat"

local world = world

local judgement = {}

mod.on("game_start", function()
  mod.storage.first_size = {}
  for _, land in ipairs(world.lands) do mod.storage.first_size[land] = #land.provinces end
end)

mod.on("land_founded", function(event)
  mod.storage.first_size = mod.storage.first_size or {}
  mod.storage.first_size[event.land] = #event.land.provinces
end)

local dry_provinces = 0
for _, province in ipairs(world.provinces) do
  if not province.sea then dry_provinces = dry_provinces + 1 end
end

function judgement.is_small(me)
  return #me.provinces < difficulties.level.small * dry_provinces / #world.living
end

-- Once a turn: on a large map, doing this for each land would cost more than all its rolls.
local surveyed_in, envied

--- The lands that have grown too strong. One that has only just been founded has not grown.
function judgement.the_envied()
  if surveyed_in == world.turn then return envied end
  local too_strong, first_size = difficulties.level.envied, mod.storage.first_size or {}
  local least = too_strong.share * dry_provinces
  surveyed_in, envied = world.turn, {}
  for _, land in ipairs(world.living) do
    local size = #land.provinces
    if size > least and size >= (1 + too_strong.growth) * (first_size[land] or math.huge) then
      envied[#envied + 1] = land
    end
  end
  return envied
end

function judgement.is_afraid(me, other)
  return strength.of(other, strength.AT_ONCE) > strength.of(me, strength.AT_ONCE) * difficulties.level.fear
end

function judgement.is_losing_a_war(me)
  for _, enemy in ipairs(me.enemies) do
    if judgement.is_afraid(me, enemy) then return true end
  end
  return false
end

function judgement.can_reach(me, other)
  return lands.is_neighbour(me, other) or me:approaches(other)[1] ~= nil
end

function judgement.is_defending(me, enemy) return lands.is_among(me, me:war(enemy).defenders) end

--- Whether a war is young, and nobody has fallen in it.
function judgement.awaits_battle(me, enemy)
  local war = me:war(enemy)
  return next(war.losses) == nil and world.turn < war.since + difficulties.level.army.patience
end

--- The other land's offer of that kind, if one stands.
function judgement.offer_from(me, other, kind)
  for _, offer in ipairs(me.offers) do
    if offer.land == other and offer.kind == kind then return offer end
  end
end

--- Whether it could accept such an offer, which has no terms to be weighed.
function judgement.has_plain_offer(me, other, kind)
  local offer = judgement.offer_from(me, other, kind)
  return offer ~= nil and not price.has_terms(offer) and me:can("accept", other, kind)
end

--- Why it gives up the thought of this war, if it does. Envy is blind.
function judgement.doubt(me, target, motive)
  if motive == "envy" then return nil end
  if me.enemies[1] and motive ~= "commitment" then return "it has another war to fight" end
  local ours, theirs = threat.sides(me, target)
  if me.traced then me:note("sizes up", target, { ours = ours, theirs = theirs }) end
  return theirs > ours * difficulties.level.prudence.hopeless and "it could not hope to win" or nil
end

return judgement
