-- The strategist's settings, besides its personalities and difficulties: --set strategist.use.coalitions=false

return mod.settings {
  -- For lands that name none.
  personality = "balanced",
  -- Each of these can be switched off, to measure what it is worth.
  use = {
    -- Techniques.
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
    -- Motives. One that is off counts for nothing in any decision.
    threat = true,
    opportunity = true,
    deterrence = true,
    other_wars = true,
    restraint = true,
    grudges = true,
    trust = true,
    balance = true,
    weariness = true,
    -- Deeds.
    wars = true,
    ultimatums = true,
    concessions = true,
    pacts = true,
    betrayal = true,
    alliances = true,
    calls = true,
    gifts = true,
    peace = true,
    separate_peace = true,
    vassals = true,
    revolt = true,
    guarantees = true,
    coalitions = true,
    backing = true,
    intervention = true,
  },
  diplomacy = {
    -- What the motives for a war must outweigh, and those for a peace.
    war_cost = 52,
    peace_cost = 45,
    -- The war score at which a war has paid.
    war_aim = 25,
    -- What keeping its word to an ally is worth.
    loyalty = 50,
    -- What it is worth not to back down once its ultimatum has been defied.
    face = 80,
    -- The share of the odds, up to two to one either way, that it overlooks in starting a war.
    daring = 0.7,
    -- Against peace in an undecided war between great powers. A third of it draws others in.
    mastery = 300,
    -- How much a great lead in score cools its wish for further wars.
    satiety = 90,
    -- With more possible allies than this, it weighs only so many of the nearest lands.
    most_partners = 40,
    -- The most that chance adds to a decision, or takes from it. Twice as much for a war.
    mood = 15,
  },
}
