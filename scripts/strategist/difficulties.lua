-- What each difficulty gives the strategist: --set strategist.difficulty.hard.hostility=30

-- The first three are the engine's bonuses. `hostility` is points for war on the player, and against treaties with it.
local level = require("toolkit.difficulties").settings(mod.settings, {
  easy = { money_increase = 0.7, population_increase = 1, upgrade_province = 0, hostility = -30 },
  standard = { money_increase = 1, population_increase = 1, upgrade_province = 0, hostility = 0 },
  hard = { money_increase = 1.5, population_increase = 1.4, upgrade_province = 0.005, hostility = 25 },
  impossible = { money_increase = 2.5, population_increase = 2, upgrade_province = 0.02, hostility = 60 },
})

local difficulties = {}

--- The player's own land has none, even while the strategist plays it.
---@param me Land
---@return table
function difficulties.bonuses(me)
  if me == world.player then return {} end
  local row = level()
  return {
    money_increase = row.money_increase,
    population_increase = row.population_increase,
    upgrade_province = row.upgrade_province,
  }
end

---@param other Land
---@return number
function difficulties.hostility(other) return other == world.player and level().hostility or 0 end

return difficulties
