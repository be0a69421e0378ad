-- A land's armies, and whether one of them could open a war.

local battle = require "toolkit.battle"
local terrain = require "toolkit.terrain"
local power = require "power"

-- An army of this many units sends only half of them to free land.
local LARGE_ARMY = 6
-- The army that opens a war must be this percentage of what the defenders need, as for any attack.
local OPENING_RATIO = 130
-- The defenders will not stay where they are, so it expects to meet at least this percentage of them.
local MET = 50

local forces = {}

---@class Army
---@field land Land
---@field province Province
---@field troops integer
---@field free integer Those that may leave. Beside the enemy, a picket stays, lest he walk in behind them.
---@field only_foe Province? The one enemy province beside it. To attack that, no picket need stay.
---@field spare integer Those that it sends to free land.
---@field bonus integer What its province adds to its attack.

local function new_army(me, province, troops)
  local foes = me.enemies[1] and province.owner == me and select(2, terrain.front(me, nil, { province })) or {}
  -- A picket is as large as each garrison would be if all were equal.
  local free = foes[1] and math.max(0, troops - me.army // #me.provinces) or troops
  return {
    land = me, province = province, troops = troops, free = free, only_foe = not foes[2] and foes[1] or nil,
    spare = free >= LARGE_ARMY * world.rules.troop_unit and free // 2 or free, bonus = province.modifiers.attack,
  }
end

--- The troops that stand in its own provinces and its allies'.
---@param me Land
---@return Army[]
function forces.of(me)
  local found = {}
  for _, holder in ipairs { me, table.unpack(me.allies) } do
    for _, province in ipairs(holder.provinces) do
      local troops = holder == me and province.army or province.guests[me] or 0
      if troops > 0 then found[#found + 1] = new_army(me, province, troops) end
    end
  end
  return found
end

--- Whether its largest army could now attack one of the other land's provinces that are nearest to us.
function forces.is_ready(me, other)
  if me.withheld.armies then return true end
  local base = me.capital
  for _, own in ipairs(me.provinces) do
    if own.army > base.army then base = own end
  end
  local _, facing = terrain.front(me, { other })
  for _, target in ipairs(facing[1] and facing or me:approaches(other)) do
    local garrison = math.max(target.army, other.army * MET // 100)
    local defenders = battle.needed(me, target, garrison, nil, base.modifiers.attack) - 1
    local is_in_place = not facing[1] or world.crossing(base, target)
    if is_in_place and power.ratio(power.of(base.army), power.of(defenders)) >= OPENING_RATIO then return true end
  end
  return false
end

return forces
