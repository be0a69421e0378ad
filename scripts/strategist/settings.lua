-- The strategist's settings, besides its personalities and those of diplomacy.lua.

return mod.settings {
  -- For lands that name none.
  personality = "balanced",
  -- Each technique can be switched off, to measure what it is worth.
  use = {
    stances = true,
    defend = true,
    intercept = true,
    wave = true,
    wait = true,
    rear = true,
    missions = true,
    economy = true,
    mobilise = true,
    counters = true,
  },
}
