-- Defend: meet each attack in the forecast with just enough troops, from the nearest, in time.

local battle = require "toolkit.battle"
local budget = require "toolkit.budget"
local choose = require "toolkit.choose"
local levy = require "toolkit.levy"
local strength = require "toolkit.strength"
local terrain = require "toolkit.terrain"
local worth = require "toolkit.worth"
local decisions = require "decisions"
local recruiting = require "recruiting"
local settings = require "settings"

-- The share of the troops that a foe could raise which any one province must be ready for.
local FEARED_LEVY = 0.4
-- Walls go up before a war once the treasury holds this many times their price.
local WALLS_FROM = 4
-- A gap in the front is closed if it is this share of what is needed there, and the second share of it can be found.
local SMALLEST_GAP, WORTH_SENDING = 0.2, 0.5

local count = mod.counter("techniques", "defend")

local defend = {}

local function label(need) return ("hold %s with %s more"):format(need.target.name, choose.figure(need.troops)) end

--- Walls, where they cost less than the troops that they stand in for. A mod's point is a percent of their price.
local function fortify(me, own, defenders)
  if own.buildings.fort > 0 or own.sovereign ~= me then return false end
  local walls, price = world.rules.fort_defence, me:price("fort", own)
  local saved = defenders * walls / (100 + walls) * strength.soldier(me).price
    + decisions.build:points(me, own, "fort") * price / 100
  return math.min(saved, me.gold) > price and me:build(own, "fort")
end

local function relieve(forces, need)
  local me, own = forces.me, need.target
  local turns = need.turn - world.turn + 1
  if forces:team(own, turns).troops < need.troops then return end
  fortify(me, own, own.army + need.troops)
  count()
  forces:send(forces:team(own, turns), forces.future:to_hold(me, own, need.turn) or 0)
end

--- Keep back the troops that coming attacks call for, and relieve the provinces that would fall.
---@param forces Forces
function defend.relieve(forces)
  if not settings.use.defend then return end
  local me, future, needs, at_hand = forces.me, forces.future, {}, 0
  for _, own in ipairs(forces.under_attack) do
    local turn = future:falls(own)
    forces:keep(own, turn and own.army or own.army - future:spare(own))
    local troops = turn and future:to_hold(me, own, turn)
    if troops then
      local need = { target = own, turn = turn, troops = troops, score = worth.of(own), label = label }
      decisions.defend:sway(me, need, need.score / 100, own)
      needs[#needs + 1] = need
    end
  end
  if #needs == 0 then return end
  for _, post in ipairs(forces.posts) do at_hand = at_hand + forces:spare(post) end
  future:report(me)
  at_hand = at_hand + recruiting.affordable(me, me.gold)
  for _, need in ipairs((budget.spend(me, "chooses what to defend", needs, at_hand))) do relieve(forces, need) end
  for _, need in ipairs(needs) do
    if need.turn > world.turn and future:falls(need.target) then
      -- Barracks raise only so many in a turn, so it begins now.
      forces.besieged = true
      forces:keep(need.target, recruiting.raise(me, need.target, need.troops))
    end
  end
end

--- The garrison that a province on the front needs, and the part of it that is due to each foe beside it.
---@class Threat
---@field total integer
---@field from table<Province, integer>

--- Work out what the enemy could throw at each province on the front.
---@param forces Forces
---@param front Province[]
function defend.post_guards(forces, front)
  if not settings.use.defend then return end
  for _, own in ipairs(front) do
    local scale = forces.weights.caution / battle.defence(forces.me, 1, own)
    local from, total, recruits = {}, 0, 0
    for _, other in ipairs(terrain.borders[own]) do
      local foe = other.owner
      if forces.hostile[foe] then
        local exchange = battle.attack(foe, 1, other.modifiers.attack) * scale
        from[other] = math.ceil(other.army * exchange)
        local feared = math.min(forces:levy_of(foe) * FEARED_LEVY, other.sovereign == foe and levy.quota(other) or 0)
        total, recruits = total + from[other], math.max(recruits, feared * exchange)
      end
    end
    -- In an ally's province it need only make up what the ally lacks.
    local hosts = own.owner ~= forces.me and own.army or 0
    forces.threats[own] = { total = math.max(0, total + math.ceil(recruits) - hosts), from = from }
  end
end

--- Its own troops that reach a post in this turn.
local function arriving(forces, post)
  local troops = 0
  for _, march in ipairs(forces.future:incoming(post)) do
    if march.land == forces.me and march.arrival == world.turn then troops = troops + march.troops end
  end
  return troops
end

--- Before any attack, move spare troops into the weak places of the front, so that what is taken stays taken.
---@param forces Forces
---@param front Province[]
function defend.close_gaps(forces, front)
  if not settings.use.defend then return end
  for _, post in ipairs(front) do
    local wanted, garrison = forces.threats[post].total, forces:garrison(post)
    local lacking = wanted > garrison and wanted - garrison - arriving(forces, post) or 0
    local team = lacking > SMALLEST_GAP * wanted and forces:team(post, 1)
    if team and team.standing >= WORTH_SENDING * lacking then
      forces:keep(post, garrison)
      forces:send(team, math.min(lacking, team.standing))
    end
  end
end

--- With the gold that the attacks have left, make safe what can be made safe.
---@param forces Forces
---@param front Province[]
function defend.man_the_front(forces, front)
  if not settings.use.defend then return end
  local me = forces.me
  for _, own in ipairs(front) do
    local wanted = forces.threats[own].total
    if own.owner == me and wanted > own.army and me.gold > 0 then
      local garrison = own.army + arriving(forces, own)
      local can_be_held = wanted > garrison and wanted - garrison <= recruiting.capacity(me, own)
      if can_be_held and forces.future:falls(own) ~= world.turn then
        if fortify(me, own, wanted) then wanted = wanted * 100 / (100 + world.rules.fort_defence) end
        recruiting.raise(me, own, wanted - garrison)
      end
    end
  end
end

--- Wall the front with gold that the troops can spare.
---@param me Land
---@param front Province[]
function defend.wall_the_front(me, front)
  if not settings.use.defend or world.rules.fort_defence == 0 then return end
  for _, own in ipairs(front) do
    local is_cheap = own.sovereign == me and own.buildings.fort == 0 and me.gold >= WALLS_FROM * me:price("fort", own)
    if is_cheap and decisions.build:points(me, own, "fort") >= 0 then me:build(own, "fort") end
  end
end

return defend
