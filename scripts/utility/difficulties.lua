-- What each difficulty changes in a game with a player. Each number is a setting: utility.difficulty.hard.income

local game_difficulties = require "toolkit.difficulties"
local settings = require "settings"

-- `income` and `growth` multiply those of every land but the player's. `hostility` is points for a war on the
-- player, and against any treaty with it.
local level = game_difficulties.settings(mod.settings, {
  easy = { income = 0.5, growth = 1, hostility = -60 }, -- and `easy_income`
  standard = { income = 1, growth = 1, hostility = 0 },
  hard = { income = 1.4, growth = 1.2, hostility = 40 },
  impossible = { income = 2, growth = 1.5, hostility = 90 },
})

local is_easy = { easy = true }

game_difficulties.each_added(function(name, from) is_easy[name] = is_easy[from] end)

local difficulties = {}

mod.on("mods_loaded", function()
  for name, row in pairs(settings.difficulty) do
    for _, key in ipairs { "income", "growth" } do
      if row[key] < 0 then
        error(("utility.difficulty.%s.%s must be 0 or more, not %s"):format(name, key, row[key]), 0)
      end
    end
  end
end)

function difficulties.bonuses(me)
  if not world.player or me == world.player then return {} end
  local income = level().income * (is_easy[world.difficulty] and settings.easy_income or 1)
  return { money_increase = income, population_increase = level().growth }
end

---@return number points
function difficulties.hostility(other) return other == world.player and level().hostility or 0 end

return difficulties
