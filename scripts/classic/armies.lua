-- Where the troops go: attack where we are clearly stronger, and bring the rest up to the front.

local difficulties = require "difficulties"

local armies = {}

local function troops_needed(province)
  local defenders = province.army
  local owner = province.owner
  if #owner.allies > 0 then
    for _, troops in pairs(province.guests) do defenders = defenders + troops end
  end
  local walls = 100 + world.rules.fort_defence * province.buildings.fort
  return math.floor(defenders * walls / 100 * difficulties.level().army.margin) + 1
end

--- The opponents' provinces beside ours, each with the own provinces that touch it, and those provinces.
local function survey(me, opposed)
  local targets, by_province, front = {}, {}, {}
  for _, own in ipairs(me.provinces) do
    local exposed = false
    for _, other in ipairs(own.borders) do
      if opposed[other.owner] then
        exposed = true
        local target = by_province[other]
        if not target then
          target = { province = other, needed = troops_needed(other) }
          by_province[other], targets[#targets + 1] = target, target
        end
        target[#target + 1] = own
      end
    end
    if exposed then front[#front + 1] = own end
  end
  table.sort(targets, function(a, b) return a.needed < b.needed end)
  return targets, front
end

--- Give each target that can be taken the troops that it needs, weakest first. Troops left over in a
--- province go along with its first attack.
local function attack(me, targets)
  local spare, attacks = {}, {}
  for _, target in ipairs(targets) do
    local at_hand = 0
    for _, own in ipairs(target) do at_hand = at_hand + (spare[own] or own.army) end
    local wanted = at_hand >= target.needed and math.max(target.needed, at_hand // 4) or 0
    for _, own in ipairs(target) do
      local troops = math.min(wanted, spare[own] or own.army)
      if troops > 0 then
        spare[own], wanted = (spare[own] or own.army) - troops, wanted - troops
        attacks[#attacks + 1] = { from = own, to = target.province, troops = troops }
      end
    end
  end
  for _, each in ipairs(attacks) do
    me:march(each.from, each.to, each.troops + spare[each.from])
    spare[each.from] = 0
  end
end

--- Send every garrison behind the front to the nearest province on it.
local function bring_up(me, front)
  local goal, queue = {}, { table.unpack(front) }
  for _, own in ipairs(front) do goal[own] = own end
  for _, here in ipairs(queue) do
    for _, own in ipairs(here.borders) do
      if own.owner == me and not goal[own] then
        goal[own], queue[#queue + 1] = goal[here], own
        if own.army > 0 then me:march(own, goal[own], own.army) end
      end
    end
  end
end

--- With no common border: gather in one province, and set out from there once that is enough.
local function send_expedition(me, enemy)
  local weakest
  for _, province in ipairs(me:approaches(enemy)) do
    if not weakest or troops_needed(province) < troops_needed(weakest) then weakest = province end
  end
  if not weakest then return end
  bring_up(me, { me.capital })
  local base = me.capital
  for _, own in ipairs(me.provinces) do
    if own.army > base.army then base = own end
  end
  local troops = base.army * 2 // 3
  if troops >= math.max(troops_needed(weakest), me.army // 3) then me:march(base, weakest, troops) end
end

function armies.turn(me)
  local plan, enemies = me.memory, me.enemies
  local massing = plan.target and plan.strategy ~= "retreat" and plan.strategy ~= "war"
  if #enemies == 0 and not massing or not me.capital then return end

  local opposed = {}
  for _, enemy in ipairs(enemies) do opposed[enemy] = true end
  if #enemies == 0 then opposed[plan.target] = true end
  local targets, front = survey(me, opposed)

  if #enemies == 0 then
    bring_up(me, #front > 0 and front or { me.capital })
  elseif #front > 0 then
    attack(me, targets)
    bring_up(me, front)
  else
    send_expedition(me, opposed[plan.target] and plan.target or enemies[world.turn % #enemies + 1])
  end
end

return armies
