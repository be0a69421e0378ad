-- Every number of the classic AI. Each is a setting: --set classic.standard.peace.envy=0
--
-- `peace` and `war` hold the chance, each turn and toward each land that matters, that an action comes up.
-- The pair under `player` serves toward the player's land. actions.lua says what each action does.

local tables = {}

tables.standard = {
  peace = {
    conquer = 0.0001,
    war = 0.0002,
    war_neighbour = 0.004,
    pact = 0.005,
    agree_pact = 0.018,
    alliance = 0.001,
    alliance_small = 0.002,
    agree_alliance = 0.002,
    kick = 0.0005,
    envy = 0.02,
  },
  war = { agree_peace = 0.005 },

  player = {
    peace = {
      war = 0.0002,
      war_neighbour = 0.002,
      pact = 0.008,
      agree_pact = 0.08,
      alliance = 0.001,
      alliance_small = 0.002,
      agree_alliance = 0.002,
      kick = 0.0005,
      support = 0.005,
      voluntary_support = 0.002,
      envy = 0.01,
    },
    war = { agree_peace = 0.02 },
  },

  bonuses = { population_increase = 1.4, money_increase = 1.5, upgrade_province = 0.005 },

  aggression = 1, -- multiplies conquer, war, war_neighbour and envy
  small = 0.5, -- a land is small below this much of an even share of the map
  envied = { share = 0.15, growth = 0.25 }, -- too strong: holds this share, and has grown by this much
  gift = 0.2, -- the share of the treasury that support gives

  fear = 1.5, -- afraid of a land that is more than this many times as strong
  fear_factor = 3, -- multiplies agree_peace when afraid,
  offered_factor = 4, -- while the enemy offers peace,
  weariness = { after = 5, per_turn = 2, most = 30 }, -- and as a war drags on

  -- The plan. states.lua says what each state does.
  strategy = {
    surprise = 0.05, -- the chance that a war begins with no plan
    ultimatum = 0.5, -- the chance that a plan includes an ultimatum
    annex = 0.4, -- the chance that a war with no ultimatum is for the whole land, and not for one province
    retreat_turns = 6,
    recruit_turns = 6,
    ultimatum_turns = 3,
    menace = 0.1, -- it objects to a garrison that is more than this share of its own army,
    reduce_army_share = 0.5, -- and demands that it be cut to this share
    tribute_share = 0.5, -- a demand for gold asks this share of the treasury,
    tribute_incomes = 5, -- but at most this many turns of income, and at least one
    overawes = 4, -- it demands submission only if it is this many times as strong
  },
  demands = { reduce_army = 2, pay_gold = 1, cede_province = 1, submit = 1 }, -- how often each kind is drawn
  prudence = {
    hopeless = 1.5, -- it plans no war against this many times its strength, counting both sides' friends
    patience = 8, -- the most turns by which it puts off a war until it can strike
  },

  -- The rest is for the habits, which have a file each in habits/.

  honour = 0.7, -- the chance of standing by an ally that is threatened or attacked
  honour_in_fear = 0.5, -- multiplies that when afraid of its enemy
  follow = 0.3, -- in place of honour, when the ally began the quarrel
  give_in = { -- the chance of meeting an ultimatum
    per_ratio = 0.2, -- for each time that the issuer's strength exceeds ours
    losing = 0.25, -- more if we are afraid in another war
    most = 0.8,
    submit = 0.5, -- multiplies it when the demand is that we submit
  },
  alarm = {
    chance = 0.5, -- that it arms when a neighbour mobilises
    turns = 10,
    match = 0.7, -- the share of the rival's army that it then wants
  },
  allies = {
    seek = 0.02, -- the chance that a land looks for an ally against a neighbour it fears. If alarmed, it always does
    agree = 0.3, -- the chance that a land which shares the fear accepts
    odds = 2, -- they do not ally against more than this many times their joint strength
    most = 2, -- a land with this many allies wants no more
    grudge = 20, -- nor does it want one of which its opinion is this far below 0
    revolt = 0.5, -- the chance that a vassal rises, on a courting day when its overlord is no stronger
    honeymoon = 15, -- for so many turns, it neither ends a new alliance nor fails its call
  },

  resolve = 18, -- for so many turns it makes no peace in a great war, or when it is losing to a weaker side
  decisive = 10, -- from this war score it speaks of having won, or of losing

  -- In turns of its income: what it asks for a treaty that the dice have not granted,
  prices = {
    pact = 4, alliance = 12, join_war = 20, peace = 10,
    concession = 5, -- and what it gives beyond its due for a peace that it wants
  },

  army = {
    peace = 0.4, -- the share of income that pays for troops in peace
    retreat = 0.25, -- and while saving for a war
    slack = 0.2, -- an army within this share of its wanted size is left alone
    levy_turns = 6, -- it builds barracks enough to raise the troops that it wants in this many turns
    margin = 1.3, -- it attacks only with this many times the troops needed
    guard = 0.5, -- the most of a garrison that stays at home when it attacks
    smallest_attack = 0.1, -- as a share of the army: less only trades empty provinces back and forth
    smallest_march = 0.04, -- and a garrison smaller than this waits for more
    patience = 25, -- the most turns for which it will not treat before a battle
    ceasefire = 3, -- it attacks nothing for this many turns after it offers peace
  },

  -- An attack on a land that is no neighbour has no reserves behind it.
  expedition = {
    takes = 2 / 3, -- this share of the largest garrison, which must come to
    of_ours = 1 / 3, -- this share of our army
    of_theirs = 0.5, -- and this share of the enemy's
  },

  treasury = {
    war_length = 20, -- it is spent over this many turns of war,
    last_stand = 8, -- or this many against an enemy that it fears
    reserve = 5, -- in peace, this many turns of upkeep are kept back
    purchases = 3, -- the most provinces that it improves on one shopping day
    large_purchase = 12, -- it develops one only when it can spare this many turns of income
    holds_back = 4, -- it spends nothing in so many turns before it may have to pay a demand
  },

  -- Turns between one time and the next.
  every = { muster = 3, shopping = 4, courting = 8, audience = 8, new_terms = 8, rethink = 6 },
  last_muster = 2, -- in this many turns before a war, troops move up every turn
}

-- The other levels, as their differences from standard. Toward each other, AIs behave alike on all.
tables.differences = {
  easy = {
    player = {
      peace = { war = 0.0001, war_neighbour = 0.0008, envy = 0.004, agree_pact = 0.15, support = 0.01 },
      war = { agree_peace = 0.03 },
    },
    bonuses = { population_increase = 1, money_increase = 1, upgrade_province = 0 },
    strategy = { surprise = 0, ultimatum = 0.8 },
    every = { shopping = 6 },
  },
  hard = {
    player = {
      peace = { war = 0.0006, war_neighbour = 0.006, envy = 0.02, pact = 0.004, agree_pact = 0.04, support = 0.002 },
      war = { agree_peace = 0.01 },
    },
    bonuses = { population_increase = 1.7, money_increase = 2, upgrade_province = 0.01 },
    strategy = { surprise = 0.1 },
    every = { shopping = 2 },
  },
  impossible = {
    player = {
      peace = { war = 0.002, war_neighbour = 0.016, envy = 0.04, pact = 0.001, agree_pact = 0.01, support = 0 },
      war = { agree_peace = 0.004 },
    },
    bonuses = { population_increase = 2, money_increase = 3, upgrade_province = 0.02 },
    strategy = { surprise = 0.2 },
    every = { shopping = 1 },
  },
}

-- For a state that a mod adds without saying how long it lasts.
tables.state_turns = 3

-- A land rolls for its neighbours, for those that it has dealings with, and for this many of the nearest lands.
tables.near = 4

return tables
