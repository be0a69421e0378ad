"""Random orders and edits, from Python and from Lua, against the laws in docs/rules.md."""

import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from helpers import of_type
from realpolitik import Game, OrderRefused
from realpolitik.rules import laws
from realpolitik.rules.diplomacy import ultimatums

LANDS = "abcde"
SIDE = 4

# Compares the mirror with the engine, by way of what it reports.
MIRRORED = """(function()
  local seen = {}
  local function ids(list)
    local found = {}
    for at, each in ipairs(list) do found[at] = each.id end
    return table.concat(found, " ")
  end
  for _, it in ipairs(world.lands) do
    seen[it.id] = { it.alive, it.gold, it.army, it.population, it.score, it.income,
      ids(it.provinces), ids(it.neighbours), ids(it.enemies), #it.offers, #it.ultimatums,
      it.overlord or false, ids(it.guarantors), ids(it.coalition), it.reputation, it.weariness,
      it:opinion(world.lands[1]), it.upkeep, it.name, it.ai, #it.treaties, it.modifiers, it.fields,
      it.stocks, it.units, it.balance, it.ledger }
  end
  for _, it in ipairs(world.provinces) do
    local guests = 0
    for _, troops in pairs(it.guests) do guests = guests + troops end
    seen[it.id] = { it.owner or false, it.army, it.population, it.buildings, guests, it.modifiers,
      it.sovereign or false, ids(it.claims), it.units, it.guest_units, it.yields }
  end
  seen.marches = #world.marches
  return seen
end)()"""

MEDDLER = """
mod.on("turn_start", function()
  if math.random() < 0.15 then
    local province = world.provinces[math.random(#world.provinces)]
    local owner = world.lands[math.random(#world.lands + 1)]
    local edit = { province = province, owner = owner or false }
    if world.can_edit(edit) then world.edit(edit) end
  end
  local last = world.living[#world.living]
  if world.turn == 25 and #world.living > 2 and last.provinces[1] then
    for _, it in ipairs { table.unpack(last.provinces) } do
      world.edit { province = it, owner = world.living[1] }
    end
  end
end)
"""


def random_scenario(dice):
    provinces = {}
    for at in range(SIDE * SIDE):
        beside = [at - 1] * bool(at % SIDE) + [at - SIDE] * (at >= SIDE)
        province = {"borders": [{"to": f"p{it}", "turns": dice.choice([1, 1, 2])} for it in beside]}
        owner = LANDS[at // 2] if at < 2 * len(LANDS) else dice.choice([*LANDS, None, "sea"])
        if owner == "sea":
            province["sea"] = True
        else:
            province |= {"army": dice.choice([0, 300, 1000, 5000]), "buildings": {"lab": 1}}
            province |= {"owner": owner} if owner else {}
        provinces[f"p{at}"] = province
    short = dict.fromkeys(("offer_turns", "pact_turns", "truce_turns", "offer_cooldown"), 3)
    short |= {"pact_turns": 6, "vassal_turns": 2, "coalition_conquest": 10, "fade_turns": 12}
    rules = short | {
        "guarantee_share": 100,
        "upkeep": dice.choice([0, 30]),
        "battle_luck": dice.choice([0, 25]),
    }
    return {"rules": rules, "lands": {it: {"ai": "idle"} for it in LANDS}, "provinces": provinces}


def random_order(dice, game):
    """Mostly plausible, so that the game gets somewhere, with nonsense mixed in."""
    lands, orders = list(game.lands), game.ruleset.orders
    land = dice.choice(lands)
    name = dice.choice([*orders, *["march"] * 6, *["offer"] * 4, *["accept"] * 4, "demand"])
    declared, other = orders[name], dice.choice(lands)
    is_answer = name in ("accept", "refuse", "comply")
    letters = is_answer and (game.ultimatums if name == "comply" else game.offers)
    if letters and dice.random() < 0.35:
        letter = dice.choice(letters)
        kind = {} if name == "comply" else {"kind": letter.kind}
        return letter.other, name, {"other": letter.land, **kind}
    owned = game.lands[other if "other" in declared.arguments else land].provinces
    province = dice.choice(owned if owned and name != "settle" else list(game.provinces))
    values = {
        "land": lambda: other,
        "province": lambda: dice.choice(list(game.provinces)),
        "integer": lambda: dice.choice([-100, 0, 2, 20, 100, 300, game.provinces[province].army]),
        "provinces": lambda: dice.sample(list(game.provinces), 1),
        "goods": lambda: {dice.choice([*game.ruleset.resources, "myrrh"]): dice.randint(0, 9)},
        "string": lambda: dice.choice(["writing", "drill", "junta", "monarchy", "nonsense"]),
    }
    has_goods = bool(game.ruleset.resources)
    terms = {
        key: kind
        for key, kind in declared.terms.items()
        if has_goods or (kind != "goods" and key != "kind")
    }
    given = declared.arguments | {k: v for k, v in terms.items() if dice.random() < 0.4}
    choices = {
        key: [it for it in listed if has_goods or it != "pay_goods"]
        for key, listed in game.ruleset.choices(declared).items()
    }
    arguments = {
        key: dice.choice(list(choices[key])) if choices.get(key) else values[kind]()
        for key, kind in given.items()
    }
    if name == "demand" and dice.random() < 0.8:
        needed = ultimatums.TERMS[arguments["kind"]]
        arguments = {"other": other, "kind": arguments["kind"]}
        arguments |= {it: values[declared.terms[it]]() for it in needed}
    if name == "back" and game.ultimatums:
        demand = dice.choice(game.ultimatums)
        arguments = dict(
            zip(("other", "enemy"), dice.sample([demand.land, demand.other], 2), strict=True)
        )
    if name == "offer" and dice.random() < 0.8:
        terms = {"provinces": [province], "gold": 10, "vassal": dice.choice([land, other])}
        terms |= {"share": dice.choice([50, 100, 200])}
        terms |= {it: values["goods"]() for it in ("gives", "asks") if has_goods}
        wanted = [
            key for key in terms if arguments["kind"] in ("peace", "deal") and dice.random() < 0.3
        ]
        arguments = {"other": other, "kind": arguments["kind"], **{it: terms[it] for it in wanted}}
    return land, name, arguments | ({"province": province} if "province" in arguments else {})


# The ledger cannot tell from its event whether a demand was too small to bring a truce.
ALWAYS_A_TRUCE = {"rules.demand_truce": 0}

LOOSE_ENDS = (
    "strategy_changed",
    "treaty_ended",
    "land_destroyed",
    "war_ended",
    "leader_changed",
    "vassal_freed",
    "guarantee_ended",
    "coalition_left",
)

BECOMES = {
    "war_declared": "war",
    "war_widened": "war",
    "peace_made": "truce",
    "ultimatum_met": "truce",
    "pact_signed": "pact",
    "alliance_formed": "alliance",
    "truce_expired": "neutral",
    "pact_expired": "neutral",
    "alliance_ended": "neutral",
}


class Ledger:
    """What the relations must be, going by the events alone."""

    def __init__(self):
        self.states, self.fallen, self.read = {}, set(), 0

    def check(self, game):
        events = game.events[self.read :]
        for event in events:
            pair = frozenset((event.land, event.other))
            assert (event.cause or 0) < event.id
            if event.type == "land_founded":
                self.fallen.discard(event.land)
            if BECOMES.get(event.type) == "war":
                assert self.states.get(pair, "neutral") == "neutral"
            if event.type in ("offer_lapsed", "ultimatum_void"):
                assert event.reason
            elif event.type not in LOOSE_ENDS:
                assert not pair & self.fallen, event
            if event.type in BECOMES:
                self.states[pair] = BECOMES[event.type]
            elif event.type == "land_destroyed":
                self.fallen.add(event.land)
                self.states = {key: it for key, it in self.states.items() if event.land not in key}
        self.check_calls(game, events)
        self.read += len(events)
        for a, b in product(game.lands, repeat=2):
            assert game.relation(a, b) == self.states.get(frozenset((a, b)), "neutral")
        assert laws.breaches(game.world) == []

    def check_calls(self, game, events):
        """Whoever is bound to a land that an order has just attacked is called, if free."""
        attack = events[0] if events else None
        if attack and attack.type == "war_declared" and not attack.kind and attack.turn > game.turn:
            victim, lord = game.lands[attack.other], game.lands[attack.land].overlord
            called = {
                it.other for it in game.offers if (it.land, it.enemy) == (victim.id, attack.land)
            }
            bound = {victim.overlord, *victim.guarantors} - {None, attack.land}
            assert lord or called >= {
                it
                for it in bound
                if game.can(it, "declare_war", other=attack.land)
                and game.lands[it].provinces
                and not any(state == "war" for state in game.lands[it].relations.values())
            }


def souls(game):
    # Counted around every order, so from the world itself: its views are far slower.
    world = game.world
    people = sum(it.population + it.army + sum(it.guests.values()) for it in world.provinces)
    return people + sum(march.troops for march in world.marches)


def gold(game):
    return sum(land.gold for land in game.world.lands)


def check_mirror(game):
    expected = {"marches": len(game.marches)}
    owners = {id: province.owner for id, province in game.provinces.items()}
    letters = (game.offers, game.ultimatums)
    for id, it in game.lands.items():
        beside = {owners[b] for a in it.provinces for b in game.graph[a]} - {None, id}
        enemies = [other for other, state in it.relations.items() if state == "war"]
        lists = [" ".join(each) for each in (it.provinces, sorted(beside), enemies)]
        waiting = [sum(x.other == id for x in each) for each in letters]
        totals = [it.alive, it.gold, it.army, it.population, it.score, it.income]
        bonds = [it.overlord or False, " ".join(it.guarantors), " ".join(it.coalition)]
        opinion = sum(it.opinions.get(next(iter(game.lands)), {}).values())
        expected[id] = [*totals, *lists, *waiting, *bonds, it.reputation, it.weariness, opinion]
        expected[id] += [it.upkeep, it.name, it.ai, len(it.treaties), it.modifiers]
        expected[id] += [{key: value for key, value in it.fields.items() if value is not None}]
        expected[id] += [it.stocks, it.units, it.balance, it.ledger]
    for id, it in game.provinces.items():
        numbers = [it.army, it.population, it.buildings, sum(it.guests.values()), it.modifiers]
        expected[id] = [it.owner or False, *numbers, it.sovereign or False, " ".join(it.claims)]
        expected[id] += [it.units, it.guest_units, it.yields]
    assert game.evaluate(MIRRORED) == expected


def play_randomly(game, dice, turns, ledger):
    for _ in range(turns):
        stocks = {id: it.stocks for id, it in game.lands.items()}
        for _ in range(18):
            land, name, arguments = random_order(dice, game)
            before = (souls(game), gold(game))
            digest = game.hash if dice.random() < 0.1 else None
            try:
                game.order(land, name, **arguments)
            except OrderRefused as refusal:
                assert refusal.reason
                assert digest in (None, digest and game.hash)
                continue
            if not game.ruleset.orders[name].mod:
                assert souls(game) == before[0]
                assert gold(game) <= before[1]
            ledger.check(game)
        ledger.check(game.run(1))
        for id, it in game.lands.items():
            changes = {name: sum(by_rule.values()) for name, by_rule in it.ledger.items()}
            assert it.stocks == {
                name: stocks.get(id, {}).get(name, 0) + it for name, it in changes.items()
            }
        check_mirror(game)
    return game


def events_of_lawful_games(start, tmp_path, lua, seeds, turns, **options):
    """Each is also resumed from half-way, and replayed."""
    seen = Counter()
    for seed in seeds:
        dice, ledger = random.Random(seed), Ledger()
        game = start(random_scenario(dice), lua, seed=seed, **options)
        play_randomly(game, dice, turns, ledger).save(tmp_path / "half.json")
        state = dice.getstate()
        play_randomly(game, dice, turns, ledger)

        dice.setstate(state)
        resumed = play_randomly(Game.load(tmp_path / "half.json"), dice, turns, Ledger())
        replayed = game.rewound().run(game.turn)
        assert (resumed.events, resumed.hash) == (game.events, game.hash)
        assert (replayed.events, replayed.hash) == (game.events, game.hash)
        seen.update(event.type for event in game.events)
    return seen


@pytest.mark.filterwarnings("ignore:.*was refused")
def test_the_laws_hold_whatever_mechanics_a_mod_adds(start, tmp_path):
    lua = Path(__file__).with_name("anarchy.lua").read_text(encoding="utf-8")
    seen = events_of_lawful_games(
        start,
        tmp_path,
        lua,
        range(8, 16),
        12,
        settings=ALWAYS_A_TRUCE,
    )
    assert seen.keys() >= {
        "land_founded",
        "land_destroyed",
        "treaty_signed",
        "treaty_ended",
        "vassal_submitted",
        "battle",
    }


@pytest.mark.filterwarnings("ignore:.*was refused")
def test_the_laws_hold_through_crises_and_deals(start, tmp_path):
    settings = ALWAYS_A_TRUCE | {"rules.demand_cooldown": 1, "rules.claim_turns": 5}
    seen = events_of_lawful_games(start, tmp_path, MEDDLER, range(6), 20, settings=settings)
    assert seen.keys() >= {
        "deal_made",
        "side_taken",
        "ultimatum_withdrawn",
        "peace_made",
        "land_destroyed",
    }


# Draws lands into each other's wars, and moves the fronts faster than random marches would.
WARMONGER = """
local function any(list) return list[math.random(math.max(1, #list))] end
mod.on("turn_start", function()
  local land, other = any(world.living), any(world.living)
  local edits = {
    land ~= other and { between = { land, other }, state = any { "war", "alliance", "pact" } },
    world.wars[1] and { land = land, joins = any(world.wars), side = "attackers" },
    world.wars[1] and { land = other, joins = any(world.wars), side = "defenders" },
  }
  for at = 1, 3 do
    if edits[at] and world.can_edit(edits[at]) then world.edit(edits[at]) end
  end
end)
mod.ai("raider", { turn = function(me)
  for _, post in ipairs(me.provinces) do
    local to = any(post.borders)
    -- Some stay behind, to be cut off.
    if post.army > 0 then me:march(post, to, post.army - post.army // 4) end
  end
end })
"""


@pytest.mark.filterwarnings("ignore:.*was refused")
def test_the_laws_hold_in_wars_of_many_lands(start, tmp_path):
    seen = events_of_lawful_games(
        start, tmp_path, WARMONGER, range(10), 15, settings=ALWAYS_A_TRUCE, ai="raider"
    )
    assert seen.keys() >= {"war_widened", "leader_changed", "land_overrun", "troops_wasted"}


PATCHWORK = """
mod.resource("oats", { start = 20, spread = 50 })
mod.unit("riders", { cost = { oats = 1 }, upkeep = { oats = 400 }, beats = { "artillery" } })

mod.on("turn_start", function()
  local province = world.provinces[math.random(#world.provinces)]
  local kind = ({ "riders", "cavalry", "archers", "artillery", "infantry" })[math.random(5)]
  if not province.sea then
    world.edit { province = province, units = { [kind] = math.random(0, 3000) } }
  end
  world.edit { province = "p" .. math.random(0, 9), army = math.random(0, 3000) }
end)
"""


@pytest.mark.filterwarnings("ignore:.*was refused")
def test_the_laws_hold_and_goods_change_only_by_a_named_rule_with_all_the_mods(start, tmp_path):
    mods, settings = (
        ["trade", "arms", "revolts", "dynasties"],
        ALWAYS_A_TRUCE | {"rules.demand_cooldown": 1},
    )
    seen = events_of_lawful_games(
        start, tmp_path, MEDDLER + PATCHWORK, range(5), 15, settings=settings, mods=mods
    )
    assert seen.keys() >= {"goods_traded", "battle", "troops_deserted", "embargo", "land_destroyed"}


@pytest.mark.filterwarnings("ignore:.*was refused")
@pytest.mark.parametrize("batch", range(1, 3))
def test_the_laws_hold_whatever_is_ordered(start, tmp_path, batch):
    seen = events_of_lawful_games(
        start, tmp_path, MEDDLER, range(batch * 6, batch * 6 + 6), 20, settings=ALWAYS_A_TRUCE
    )
    assert seen.keys() >= {
        "battle",
        "land_destroyed",
        "alliance_ended",
        "peace_made",
        "offer_lapsed",
        "vassal_freed",
        "war_ended",
        "guarantee_ended",
    }


def test_without_growth_or_upkeep_only_battles_and_hunger_cost_lives(start):
    losses = 0
    for seed in range(8):
        dice = random.Random(seed)
        scenario = random_scenario(dice)
        scenario["rules"] |= {"growth": 0, "upkeep": 0, "demand_truce": 0}
        game = start(scenario, seed=seed)
        before = souls(game)
        play_randomly(game, dice, 25, Ledger())
        lost = sum(battle.losses for battle in of_type(game, "battle"))
        lost += sum(event.troops for event in of_type(game, "troops_wasted"))
        assert souls(game) == before - lost
        losses += lost
    assert losses > 0


def test_the_laws_hold_under_the_bundled_ai():
    game = Game("europe", seed=3, settings={"classic.standard.aggression": 4})
    for _ in range(60):
        assert laws.breaches(game.run(1).world) == []
    check_mirror(game)


def test_a_breach_is_noticed():
    game = Game("duel")
    game.world.provinces[0].army = -1
    assert len(laws.breaches(game.world)) == 2
