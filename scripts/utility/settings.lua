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
    -- Edition 2 turns the rest on.
    campaigns = false, -- gather an army before declaring a war, fight it, and sail however far it takes
    difficulty = false, -- the table in difficulties.lua
    disbanding = false, -- send home the troops that it cannot pay
    guarantors = false, -- call on them, as on allies
    loyalty = false, -- keep an alliance that it would not make today
    patience = false, -- wait longer after each offer that came to nothing
    prices = false, -- price provinces by their worth, not by their number
    restraint = false, -- leave alone a land that others are already dividing
    spending = false, -- a hoard tempts it to war, and buys any building before the game ends
    wariness = false, -- give in only to a threat that is real, and reward no habit of threatening
  },
}

for _, name in ipairs { "easy_income", "army_share" } do
  if settings[name] < 0 then error(("utility.%s must be 0 or more, not %s"):format(name, settings[name]), 0) end
end

return settings
