-- Where the troops go: attack where we can win and hold, and bring the rest up to the front.

local alarm = require "alarm"
local difficulties = require "difficulties"
local judgement = require "judgement"
local lands = require "toolkit.lands"
local peacemaking = require "peacemaking"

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

--- The forces with which we can take a province, and hold it against a counter-attack; nil if we cannot.
--- A bold attack needs only to win.
local function assault(me, target, opposed, is_bold)
  local forces, total = forces_against(me, target, opposed)
  if is_bold then return total > defence_of(target, me) and forces or nil end
  local margin, to_hold = difficulties.level.army.margin, largest_beside(target, opposed)
  return total > margin * to_hold and total > margin * (defence_of(target, me) + to_hold) and forces or nil
end

--- Attack the richest province beside `base` that we can.
local function attack_from(me, base, opposed, spared, is_bold)
  local best, best_forces
  for _, target in ipairs(base.borders) do
    if opposed[target.owner] and not (spared[target] or spared[target.owner])
      and (not best or target.richness > best.richness) then
      local forces = assault(me, target, opposed, is_bold)
      if forces then best, best_forces = target, forces end
    end
  end
  if not best then return end
  spared[best] = true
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
  for _, own in ipairs(me.provinces) do
    -- What is left lies overseas, or beyond an ally.
    if not goal[own] and own.army > 0 and me:route(own, front[1]) then me:march(own, front[1], own.army) end
  end
end

local function strongest(provinces)
  local found = provinces[1]
  for _, province in ipairs(provinces) do
    if province.army > found.army then found = province end
  end
  return found
end

--- With no common border: from where, to where and with how many troops; nil until they are enough.
local function expedition(me, enemy)
  local base, shares = strongest(me.provinces), difficulties.level.expedition
  local troops = math.floor(base.army * shares.takes)
  if troops < math.floor(math.max(me.army * shares.of_ours, enemy.army * shares.of_theirs)) then return end
  local weakest
  for _, province in ipairs(me:approaches(enemy)) do
    if not weakest or defence_of(province, me) < defence_of(weakest, me) then weakest = province end
  end
  if weakest and troops > defence_of(weakest, me) * difficulties.level.army.margin then
    return base, weakest, troops
  end
end

local function send_expedition(me, enemy)
  bring_up(me, { me.capital })
  local base, landing, troops = expedition(me, enemy)
  if base and me:route(base, landing) then me:march(base, landing, troops) end
end

--- Whether a war on `target` could begin with an attack.
function armies.can_strike(me, target)
  if not lands.is_neighbour(me, target) then return expedition(me, target) ~= nil end
  local opposed, smallest = { [target] = true }, me.army * difficulties.level.army.smallest_attack
  for _, own in ipairs(front_of(me, { target })) do
    for _, beside in ipairs(own.army > smallest and own.borders or {}) do
      if beside.owner == target and assault(me, beside, opposed) then return true end
    end
  end
  return false
end

--- Reserves move in batches, and not in a trickle. Gives the number of this turn's muster, if it has one.
local function muster()
  local every = difficulties.level.every.muster
  return world.turn % every == 0 and world.turn // every
end

local function fight(me, enemies)
  -- Spared are the lands whose answer it awaits, and the provinces that it has attacked already.
  local opposed, spared = {}, {}
  for _, enemy in ipairs(enemies) do opposed[enemy], spared[enemy] = true, peacemaking.awaits_answer(me, enemy) end
  local smallest = me.army * difficulties.level.army.smallest_attack
  local target = me.memory.target
  -- Having declared the war, it must open it.
  local is_bold = muster() and opposed[target] and world.turn > me:relation_since(target)
    and judgement.awaits_battle(me, target)
  for _, own in ipairs(me.provinces) do
    if own.army > smallest then attack_from(me, own, opposed, spared, is_bold) end
  end
  if not muster() then return end
  local front = front_of(me, enemies)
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
  elseif plan.alarmed_by and alarm.rival_of(me) and muster() then
    local front = front_of(me, { plan.alarmed_by })
    if front[1] then bring_up(me, front) end
  end
end

return armies
