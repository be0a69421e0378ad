-- The keyed dice of world/dice.py, which gives the formula. Integers wrap at 64 bits here.

local byte = string.byte

local UNIT = 0x1p-53
local MOST_KEYS_KEPT = 20000

local dice = {}

local function mix(value)
  value = value + 0x9E3779B97F4A7C15
  value = (value ~ (value >> 30)) * 0xBF58476D1CE4E5B9
  value = (value ~ (value >> 27)) * 0x94D049BB133111EB
  return value ~ (value >> 31)
end
dice.mix = mix

local keys, kept = {}, 0

local function key(text)
  local value = keys[text]
  if value then return value end
  value = 0xCBF29CE484222325
  for at = 1, #text do
    value = (value ~ byte(text, at)) * 0x100000001B3
  end
  if kept == MOST_KEYS_KEPT then keys, kept = {}, 0 end
  keys[text], kept = value, kept + 1
  return value
end
dice.key = key

local turn_stem = 0

function dice.begin_turn(seed, turn)
  turn_stem = mix(mix(seed) ~ turn)
end

--- All of a roll but its last key.
function dice.stem(land_key, purpose_key)
  return mix(mix(turn_stem ~ land_key) ~ purpose_key)
end

function dice.fraction(bits)
  return (bits >> 11) * UNIT
end

return dice
