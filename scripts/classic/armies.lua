-- Where the troops go: attack where we can win and hold, and bring the rest up to the front.

local difficulties = require "difficulties"
local judgement = require "judgement"

-- Reserves move in batches, every so many turns, and not in a trickle.
local MUSTER_INTERVAL = 3
-- An attack takes at least this share of the army: dribbles only trade empty provinces back and forth.
local SMALLEST_ATTACK = 0.1

local world = world

local armies = {}

local function defence_of(province)
  local defenders = province.army
  if province.owner.allies[1] then
    for _, troops in pairs(province.guests) do defenders = defenders + troops end
  end
  return defenders * (100 + world.rules.fort_defence * province.buildings.fort) // 100
end

--- The largest garrison of an opponent beside `province`, other than that in `except`.
local function largest_beside(province, opposed, except)
  local largest = 0
  for _, other in ipairs(province.borders) do
    if opposed[other.owner] and other ~= except and other.army > largest then largest = other.army end
  end
  return largest
end

--- Add to `facing` our provinces beside `other`, going through whichever of the two is smaller.
local function mark_front(me, other, facing)
  local from_ours = #me.provinces <= #other.provinces
  for _, province in ipairs(from_ours and me.provinces or other.provinces) do
    local borders = province.borders
    for at = 1, #borders do
      if not from_ours then
        facing[borders[at]] = true
      elseif borders[at].owner == other then
        facing[province] = true
        break
      end
    end
  end
end

local function front_of(me, opponents)
  local facing, front = {}, {}
  for _, other in ipairs(opponents) do
    if judgement.is_neighbour(me, other) then mark_front(me, other, facing) end
  end
  for _, own in ipairs(me.provinces) do
    if facing[own] then front[#front + 1] = own end
  end
  return front
end

--- The troops that could go from each of our provinces beside `target` and still leave it guarded.
local function forces_against(me, target, opposed)
  local forces, total = {}, 0
  for _, own in ipairs(target.borders) do
    if own.owner == me and own.army > 0 then
      local troops = own.army - math.min(own.army // 2, largest_beside(own, opposed, target))
      forces[#forces + 1], total = { from = own, troops = troops }, total + troops
    end
  end
  return forces, total
end

--- Attack the richest province beside `base` that we can take, and hold against a counter-attack.
local function attack_from(me, base, opposed, attacked)
  local margin, best, best_forces = difficulties.level().army.margin, nil, nil
  for _, target in ipairs(base.borders) do
    if opposed[target.owner] and not attacked[target] and (not best or target.richness > best.richness) then
      local forces, total = forces_against(me, target, opposed)
      if total > margin * (defence_of(target) + largest_beside(target, opposed)) then
        best, best_forces = target, forces
      end
    end
  end
  if not best then return end
  attacked[best] = true
  for _, force in ipairs(best_forces) do me:march(force.from, best, force.troops) end
end

--- Send every garrison behind the front to the nearest province on it.
local function bring_up(me, front)
  local goal, queue = {}, { table.unpack(front) }
  for _, own in ipairs(front) do goal[own] = own end
  for _, here in ipairs(queue) do
    local borders = here.borders
    for at = 1, #borders do
      local own = borders[at]
      if not goal[own] and own.owner == me then
        goal[own], queue[#queue + 1] = goal[here], own
        if own.army > 0 then me:march(own, goal[own], own.army) end
      end
    end
  end
end

local function strongest(provinces)
  local found = provinces[1]
  for _, province in ipairs(provinces) do
    if province.army > found.army then found = province end
  end
  return found
end

--- With no common border: gather in the capital, and set out from there once that is enough.
local function send_expedition(me, enemy)
  bring_up(me, { me.capital })
  local base = strongest(me.provinces)
  local troops = base.army * 2 // 3
  -- A landing has no reserves behind it, so it must be a match for much of the enemy's whole army.
  if troops < me.army // 3 or troops < enemy.army // 2 then return end
  local weakest
  for _, province in ipairs(me:approaches(enemy)) do
    if not weakest or defence_of(province) < defence_of(weakest) then weakest = province end
  end
  if weakest and troops > defence_of(weakest) * difficulties.level().army.margin then
    me:march(base, weakest, troops)
  end
end

local function fight(me, enemies, mustering)
  local opposed, attacked = {}, {}
  for _, enemy in ipairs(enemies) do opposed[enemy] = true end
  local smallest = me.army * SMALLEST_ATTACK
  for _, own in ipairs(me.provinces) do
    if own.army > smallest then attack_from(me, own, opposed, attacked) end
  end
  if not mustering then return end
  local front = front_of(me, enemies)
  if #front > 0 then
    bring_up(me, front)
  else
    local target = me.memory.target
    send_expedition(me, opposed[target] and target or enemies[world.turn // MUSTER_INTERVAL % #enemies + 1])
  end
end

function armies.turn(me)
  local plan, enemies = me.memory, me.enemies
  if not ((enemies[1] or plan.target) and me.capital) then return end
  local mustering = world.turn % MUSTER_INTERVAL == 0
  if enemies[1] then
    fight(me, enemies, mustering)
  elseif plan.strategy ~= "retreat" and (mustering or plan.turns_left <= 2) then
    local front = front_of(me, { plan.target })
    bring_up(me, #front > 0 and front or { me.capital })
  end
end

return armies
