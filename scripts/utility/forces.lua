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

--- The troops that stand in its own provinces and its allies'.
function forces.of(me)
  local found, large = {}, LARGE_ARMY * world.rules.troop_unit
  local function add(province, troops)
    if troops == 0 then return end
    local spare = troops >= large and troops // 2 or troops
    found[#found + 1] = {
      land = me, province = province, troops = troops, spare = spare, power = power.of(troops),
      bonus = province.modifiers.attack,
    }
  end
  for _, own in ipairs(me.provinces) do add(own, own.army) end
  for _, ally in ipairs(me.allies) do
    for _, province in ipairs(ally.provinces) do add(province, province.guests[me] or 0) end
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
