local settings = mod.settings {
  interval = 10, -- turns between one reckoning of a land's unrest and the next
  step = 20, -- the least by which unrest moves in one
  pace = 40, -- and the most

  -- Unrest moves toward the sum of these.
  near = 2, -- a province is far from home beyond so many turns' march from the capital
  distance = 0.25, -- for each further turn, times the number of its land's provinces
  most_distance = 70,
  conquest = 50, -- in a province newly taken, unless its new land claims it
  lost_land = 30, -- if it was part of a land that has fallen
  weariness = 0.25, -- for each point of its land's weariness
  garrison = 20, -- less, for each soldier to a hundred people
  most_garrison = 40,
  claim = 10, -- less, if its land claims it
  spent = 60, -- less, after a rising
  fade_turns = 80, -- over which `conquest` and `spent` fade

  income = 0.5, -- percent of a province's yield lost for each point of unrest

  threshold = 60, -- a rising can begin at this much unrest
  chance = 0.02, -- at each reckoning, for each province at the threshold
  sympathy = 40, -- provinces with this much join it
  fewest = 4, -- provinces for a new land; a fallen one can rise in a single province
  largest_share = 0.35, -- of its ruler's provinces
  volunteers = 0.7, -- in each, for each soldier that its ruler has to a province
  zeal = 50, -- percent added to the rebels' defence
  zeal_turns = 20,
  ai = "", -- the rebels'. Default: their ruler's, or `classic` against a player

  relief_turns = 30, -- for which provinces that are granted relief pay no taxes

  aid_price = 2, -- turns of the rebels' income
  aid_defence = 15, -- percent
  aid_turns = 10,
  aid_offence = 30, -- the opinion that it costs with their ruler
}

for key, value in pairs(settings) do
  assert(key == "ai" or value >= 0, ("revolts.%s must be 0 or more"):format(key))
end
for _, key in ipairs { "interval", "step", "pace", "fade_turns", "threshold", "zeal_turns", "relief_turns",
  "aid_turns" } do
  assert(settings[key] >= 1 and settings[key] % 1 == 0, ("revolts.%s must be a whole number, 1 or more"):format(key))
end
for key, most in pairs { income = 1, largest_share = 1, zeal = 1000, aid_defence = 1000, aid_offence = 100 } do
  assert(settings[key] <= most, ("revolts.%s must be at most %d"):format(key, most))
end

return settings
