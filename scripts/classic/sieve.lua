-- For speed alone: nineteen rolls in twenty fall on no action, and the engine can pass over those.

local bands = require "bands"
local chances = require "chances"

local every_roll

local function all_rolls()
  every_roll = every_roll or world.sieve { { 0, 1 } }
  return every_roll
end

local function rolls_of_actions(spread, except)
  return world.sieve(bands.ranges(spread.layout, function(row) return row.action ~= except end))
end

--- Gives a function of a land and the envied: the sieve that passes every roll that could matter.
return function(sheet)
  -- With a multiplier, the bands lie differently toward each land.
  sheet.fixed = not sheet.multipliers[1] and chances.spread(sheet) or nil
  local spread = sheet.fixed or chances.widest(sheet)
  if not spread then return all_rolls end
  local envy = chances.actions.envy
  local usual = rolls_of_actions(spread)
  local with_nobody_envied = envy.is_replaced and usual or rolls_of_actions(spread, envy)
  return function(me, envied)
    -- `why` shows the rolls that came to nothing, too.
    if me.traced then return all_rolls() end
    return envied[1] and usual or with_nobody_envied
  end
end
