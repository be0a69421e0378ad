local settings = mod.settings {
  spy_price = 0.5, -- turns of the sender's income
  spy_turns = 15,
  capture = 0.2, -- the chance that a spy is caught
  spy_offence = 25, -- the opinion which that costs

  parade_price = 1, -- turns of income
  parade_turns = 10,
  parade_show = 50, -- the percent that it adds to what others take the army for

  pact_turns = 40,
}

for key, value in pairs(settings) do assert(value >= 0, ("intrigue.%s must be 0 or more"):format(key)) end
for _, key in ipairs { "spy_turns", "parade_turns", "pact_turns" } do
  assert(settings[key] >= 1 and settings[key] % 1 == 0, ("intrigue.%s must be a whole number, 1 or more"):format(key))
end
for key, most in pairs { spy_offence = 100, parade_show = 1000 } do
  assert(settings[key] <= most, ("intrigue.%s must be at most %d"):format(key, most))
end

return settings
