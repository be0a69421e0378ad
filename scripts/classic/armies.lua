-- Where the troops go: attack where we can win and hold, and bring the rest up to the front.

local difficulties = require "difficulties"
local judgement = require "judgement"
local lands = require "toolkit.lands"

local world = world

local armies = {}

--- The troops of ours that the defenders of a province are a match for.
local function defence_of(province, me)
  local defenders, owner = province.army, province.owner
  if owner.allies[1] then
    for _, troops in pairs(province.guests) do defenders = defenders + troops end
  end
  local theirs = math.max(1, 100 + judgement.circumstances(owner, "defence") + province.modifiers.defence)
  local ours = math.max(1, 100 + judgement.circumstances(me, "attack"))
  return defenders * (100 + world.rules.fort_defence * province.buildings.fort) * theirs // (100 * ours)
end

--- The largest garrison of an opponent beside `province`, other than that in `except`.
local function largest_beside(province, opposed, except)
  local largest = 0
  local borders = province.borders
  for at = 1, #borders do
    local other = borders[at]
    if opposed[other.owner] and other ~= except and other.army > largest then largest = other.army end
  end
  return largest
end

--- Mark our provinces beside `other`, going through whichever of the two lands is smaller.
local function mark_front(me, other, facing)
  local from_ours = #me.provinces <= #other.provinces
  for _, province in ipairs(from_ours and me.provinces or other.provinces) do
    for _, beside in ipairs(province.borders) do
      if beside.owner == (from_ours and other or me) then facing[from_ours and province or beside] = true end
    end
  end
end

local function front_of(me, opponents)
  local facing, front = {}, {}
  for _, other in ipairs(opponents) do
    if lands.is_neighbour(me, other) then mark_front(me, other, facing) end
  end
  for _, own in ipairs(me.provinces) do
    if facing[own] then front[#front + 1] = own end
  end
  return front
end

--- The troops that could go from each of our provinces beside `target` and still leave it guarded.
local function forces_against(me, target, opposed)
  local forces, total, guard = {}, 0, difficulties.level.army.guard
  for _, own in ipairs(target.borders) do
    if own.owner == me and own.army > 0 then
      local troops = own.army - math.min(math.floor(own.army * guard), largest_beside(own, opposed, target))
      forces[#forces + 1], total = { from = own, troops = troops }, total + troops
    end
  end
  return forces, total
end

--- Attack the richest province beside `base` that we can take, and hold against a counter-attack.
local function attack_from(me, base, opposed, attacked)
  local margin, best, best_forces = difficulties.level.army.margin, nil, nil
  for _, target in ipairs(base.borders) do
    if opposed[target.owner] and not attacked[target] and (not best or target.richness > best.richness) then
      local forces, total = forces_against(me, target, opposed)
      local to_hold = largest_beside(target, opposed)
      if total > margin * to_hold and total > margin * (defence_of(target, me) + to_hold) then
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
  local goal, queue, waiting = {}, { table.unpack(front) }, 0
  for _, own in ipairs(front) do goal[own] = own end
  for _, own in ipairs(me.provinces) do
    if own.army > 0 and not goal[own] then waiting = waiting + 1 end
  end
  for _, here in ipairs(queue) do
    if waiting == 0 then return end
    local borders = here.borders
    for at = 1, #borders do
      local own = borders[at]
      if not goal[own] and own.owner == me then
        goal[own], queue[#queue + 1] = goal[here], own
        if own.army > 0 then
          me:march(own, goal[own], own.army)
          waiting = waiting - 1
        end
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
  local base, shares = strongest(me.provinces), difficulties.level.expedition
  local troops = math.floor(base.army * shares.takes)
  if troops < math.floor(math.max(me.army * shares.of_ours, enemy.army * shares.of_theirs)) then return end
  local weakest
  for _, province in ipairs(me:approaches(enemy)) do
    if not weakest or defence_of(province, me) < defence_of(weakest, me) then weakest = province end
  end
  if weakest and troops > defence_of(weakest, me) * difficulties.level.army.margin then
    me:march(base, weakest, troops)
  end
end

--- Reserves move in batches, and not in a trickle. Gives the number of this turn's muster, if it has one.
local function muster()
  local every = difficulties.level.every.muster
  return world.turn % every == 0 and world.turn // every
end

local function fight(me, enemies)
  local opposed, attacked = {}, {}
  for _, enemy in ipairs(enemies) do opposed[enemy] = true end
  local smallest = me.army * difficulties.level.army.smallest_attack
  for _, own in ipairs(me.provinces) do
    if own.army > smallest then attack_from(me, own, opposed, attacked) end
  end
  if not muster() then return end
  local front, target = front_of(me, enemies), me.memory.target
  if front[1] then
    bring_up(me, front)
  else
    send_expedition(me, opposed[target] and target or enemies[muster() % #enemies + 1])
  end
end

local function prepare(me, plan)
  if not (muster() or plan.turns_left <= difficulties.level.last_muster) then return end
  local front = front_of(me, { plan.target })
  bring_up(me, front[1] and front or { me.capital })
end

function armies.turn(me)
  local plan, enemies = me.memory, me.enemies
  if enemies[1] and me.capital then
    fight(me, enemies)
  elseif plan.target and plan.strategy ~= "retreat" and me.capital then
    prepare(me, plan)
  end
end

return armies
