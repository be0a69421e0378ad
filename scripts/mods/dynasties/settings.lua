local settings = mod.settings {
  turns_per_year = 2,
  old_age = 45, -- from this age on no heir is born, and death draws nearer
  mortality = 0.004, -- the yearly chance of death, which each year of old age adds once more
  birth = 0.08, -- the yearly chance of an heir
  marriage_turns = 40,
  most_marriages = 2,
  union_ratio = 2, -- a land can inherit another only with more than this many times its score
  dispute = 0.6, -- the chance of a pretender, when neither an heir nor a married land takes the crown
  quiet_turns = 40, -- after one pretender, before a land can have another
  pension = 12, -- turns of income for which a pretender gives up the claim
  rebel_share = 0.4, -- of the provinces, the troops and the gold
}

for key, value in pairs(settings) do
  assert(value >= 0, ("dynasties.%s must be 0 or more"):format(key))
end
for _, key in ipairs { "turns_per_year", "marriage_turns" } do
  assert(settings[key] >= 1 and settings[key] % 1 == 0, ("dynasties.%s must be a whole number, 1 or more"):format(key))
end
assert(settings.rebel_share < 1, "dynasties.rebel_share must be below 1")

return settings
