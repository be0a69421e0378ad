-- What each difficulty changes in a game with a player. Each number is a setting: utility.difficulty.hard.income

local settings = require "settings"

-- `income` and `growth` multiply those of every land but the player's. `hostility` is points for a war on the
-- player, and against any treaty with it.
mod.settings {
  difficulty = {
    easy = { income = 0.5, growth = 1, hostility = -60 }, -- and `easy_income`
    standard = { income = 1, growth = 1, hostility = 0 },
    hard = { income = 1.4, growth = 1.2, hostility = 40 },
    impossible = { income = 2, growth = 1.5, hostility = 90 },
  },
}

local difficulties = {}

mod.on("mods_loaded", function()
  for name, level in pairs(settings.difficulty) do
    for _, key in ipairs { "income", "growth" } do
      if level[key] < 0 then
        error(("utility.difficulty.%s.%s must be 0 or more, not %s"):format(name, key, level[key]), 0)
      end
    end
  end
end)

--- One that another mod declared counts as standard here.
local function level() return rawget(settings.difficulty, world.difficulty) or settings.difficulty.standard end

function difficulties.bonuses(me)
  local income = world.difficulty == "easy" and world.player and settings.easy_income or 1
  if not world.player or me == world.player then return {} end
  return { money_increase = income * level().income, population_increase = level().growth }
end

---@return number points
function difficulties.hostility(other) return other == world.player and level().hostility or 0 end

return difficulties
