-- Each is a setting, as in --set utility.director=dynamic. So are the weights in personalities.lua.

local settings = mod.settings {
  personality = "builder", -- for a land that names none
  director = "greedy", -- or strict, or dynamic; a land's `memory.director` overrides it
  rescore_all = false, -- score everything after each purchase: slower, and it must change nothing
  easy_income = 0.8, -- its share of the usual income on easy, in a game with a player
  army_share = 0.3, -- where troops cost upkeep: the share of its means that a middling army takes
  war_floor = 20, -- a war must score more than this
  use = {
    counters = true, -- where there are kinds of unit: order those that beat its enemy's, and mix its own
  },
}

for _, name in ipairs { "easy_income", "army_share" } do
  if settings[name] < 0 then error(("utility.%s must be 0 or more, not %s"):format(name, settings[name]), 0) end
end

return settings
