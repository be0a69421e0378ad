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
  },
  x = { peace_low = 0.15, peace_high = 0.5, land = 2.2, lab = 0.15, war_payback = 12, guard = 1.0, base = 0.3,
    normal = 0.6, arm = 0.5, reserve = 4, garrison = 1, fort = 1, waive = 9, walls = 0, pool = 0, chest = 2, quick = 12, rally = 2, reinforce = 1.0, keep = 1, levy = 0.25, glevy = 0.1, always = 1, follow = 1 },
}
