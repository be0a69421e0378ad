-- The kind of unit to order: a heavy one once the land is strong enough, or else the one that counters its enemy's.

local power = require "power"
local settings = require "settings"

local POWER_FOR_HEAVY = 30
-- Heavy units come before any counter, until they are about a quarter of the army.
local HEAVY, HEAVY_CROWDING, CROWDING = 150, 400, 50

---@type Rating
return function(me, recruit)
  local is_heavy = recruit.unit.strength > world.units[world.plain_unit].strength
  local heavy = is_heavy and math.max(0, HEAVY - HEAVY_CROWDING * recruit.share) or 0
  return {
    { label = "the foes that it beats", value = settings.use.counters and 100 * recruit.beats or 0 },
    { label = "it is heavy", value = is_heavy and power.of(me.army) < POWER_FOR_HEAVY and -HEAVY or heavy },
    { label = "having many already", value = settings.use.counters and -CROWDING * recruit.share or 0 },
  }
end
