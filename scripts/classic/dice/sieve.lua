-- Making a land's rolls. Nineteen in twenty fall on no action, and for speed the engine leaves those out.

local chances = require "dice.chances"

local world = world

local sieve = {}

local every_roll, telling_rolls

mod.on("mods_loaded", function()
  every_roll, telling_rolls = world.sieve { { 0, 1 } }, world.sieve(chances.telling_rolls())
end)

local function add(me, other, others, numbers)
  for at = 1, #others do
    if others[at] == other then return end
  end
  others[#others + 1], numbers[#numbers + 1] = other, me:roll("diplomacy", other)
end

--- The rolls toward enemies and the player, and those toward the lands in these lists that could come to something.
---@param me Land
---@param ... Land[]
---@return Land[] others Each once.
---@return number[] numbers
function sieve.rolls(me, ...)
  -- `why` shows the rolls that come to nothing, too.
  local others, numbers = me:sift("diplomacy", me.traced and every_roll or telling_rolls, ...)
  local player, enemies = world.player, me.enemies
  if not (player or enemies[1]) then return others, numbers end

  -- These have tables of their own, of which the sieve knows nothing, so it must not decide their place in the order.
  for at = #others, 1, -1 do
    if others[at] == player or me:relation(others[at]) == "war" then
      table.remove(others, at)
      table.remove(numbers, at)
    end
  end
  if player and player ~= me and player.alive then add(me, player, others, numbers) end
  for _, enemy in ipairs(enemies) do add(me, enemy, others, numbers) end
  return others, numbers
end

return sieve
