return mod.settings {
  market_turns = 5, -- how often goods change hands under a treaty
  treaty_turns = 60,
  most_treaties = 4,
  embargo_turns = 20,
  embargo_harm = 25, -- the percent of its income that a land loses to an embargo by one far greater
  -- Points for and against a war. 0 switches a motive off.
  dependence = -100,
  covetousness = 40,
}
