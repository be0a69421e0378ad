-- The kind of unit to raise: the one that trades best against its foes, for what it costs.

local kinds = require "toolkit.kinds"
local settings = require "settings"

-- Upkeep counts for so many turns.
local SERVICE = 10
-- With so many turns of income in hand, people limit an army and not gold, so a price counts for a third.
local RICH = 8
-- An army all of one kind is easily countered.
local MONOTONY = 0.5

local function cost_of(recruit)
  return recruit.price + SERVICE * recruit.unit.upkeep * world.rules.troop_unit / 10000
end

---@type Rating
return function(me, recruit, province)
  local ours, plain, terrain = { [recruit.kind] = 100 }, world.units[world.plain_unit], province.terrain
  local strength, edge = kinds.percent(recruit.kind, {}, terrain), 1
  if settings.use.counters and kinds.total(recruit.foes) > 0 then
    local foes = kinds.portion(recruit.foes, 100)
    local unopposed = kinds.might(foes, {}, terrain)
    edge = kinds.percent(recruit.kind, foes, terrain) / strength * unopposed / kinds.might(foes, ours, terrain)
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
