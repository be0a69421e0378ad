local settings = mod.settings {
  market_turns = 5, -- how often goods change hands under a treaty
  treaty_turns = 60,
  most_treaties = 4,
  embargo_turns = 20,
  embargo_harm = 25, -- the percent of its income that a land loses to an embargo by one far greater
  -- Points for and against a war. 0 switches a motive off.
  dependence = -100,
  covetousness = 40,
}

for _, key in ipairs { "market_turns", "treaty_turns", "embargo_turns" } do
  assert(settings[key] >= 1 and settings[key] % 1 == 0, ("trade.%s must be a whole number, 1 or more"):format(key))
end
assert(settings.embargo_harm >= 0 and settings.embargo_harm <= 100, "trade.embargo_harm must be from 0 to 100")

return settings
