-- The kind of unit to raise: the one that trades best against its foes, for what it costs.

local kinds = require "toolkit.kinds"
local settings = require "settings"

-- Upkeep counts for so many turns.
local SERVICE = 10
-- With so many turns of income in hand, people limit an army and not gold, so a price counts for a third.
local RICH = 8
-- An army all of one kind is easily countered.
local MONOTONY = 0.5

local NOBODY = {}

local function cost_of(recruit)
  return recruit.price + SERVICE * recruit.unit.upkeep * world.rules.troop_unit / 10000
end

--- How much more the foes' troops count for against this kind than against any other.
local function exposure(kind, foes, terrain)
  local plain, against_it, ours = 0, 0, { [kind] = 1 }
  for _, theirs in ipairs(kinds.names) do
    local troops = foes[theirs] or 0
    if troops > 0 then
      plain = plain + troops * kinds.percent(theirs, NOBODY, terrain)
      against_it = against_it + troops * kinds.percent(theirs, ours, terrain, 1)
    end
  end
  return against_it / plain
end

---@type Rating
return function(me, recruit, province)
  local kind, foes, plain, terrain = recruit.kind, recruit.foes, world.units[world.plain_unit], province.terrain
  local strength, edge, everyone = kinds.percent(kind, NOBODY, terrain), 1, kinds.total(foes)
  if settings.use.counters and everyone > 0 then
    edge = kinds.percent(kind, foes, terrain, everyone) / strength / exposure(kind, foes, terrain)
  end
  local usual = math.max(0.01, cost_of { price = plain.cost, unit = plain })
  local padding = me.gold >= RICH * me.income and 2 * usual or 0
  local value = strength * edge * (usual + padding) / math.max(0.01, cost_of(recruit) + padding)
  return {
    { label = "its strength on this ground", value = strength },
    { label = "the foes' kinds", value = strength * (edge - 1) },
    { label = "its cost", value = value - strength * edge },
    { label = "having many already", value = settings.use.counters and -value * MONOTONY * recruit.share or 0 },
  }
end
