import pytest

from helpers import STILL, of_type, relations


@pytest.fixture
def meet(start):
    """Land `a` is the utility AI; its neighbours `b` and `c` do only as they are ordered."""

    def meet(armies, personality="builder", lands=None, touching=("b3", "c3"), **pairs):
        provinces = {
            f"{land}{at}": {"owner": land, "army": army if at == 0 else 0, "richness": 0}
            | {"buildings": {"mine": 3}, "borders": [f"{land}0"] if at else []}
            for land, army in zip("abc", armies, strict=True)
            for at in range(4)
        }
        provinces["a3"]["borders"] += touching
        known = {land: {"ai": "idle", "gold": 0} for land in "abc"}
        known["a"] |= {"ai": "utility", "personality": personality}
        for land, more in (lands or {}).items():
            known[land] |= more
        scenario = {"rules": STILL, "lands": known, "provinces": provinces}
        return start(scenario | {"relations": relations(**pairs)})

    return meet


@pytest.mark.parametrize(("personality", "victims"), [("warlord", ["b"]), ("builder", [])])
def test_only_a_warlord_attacks_on_a_slight_lead(meet, personality, victims):
    game = meet([1200, 1000, 5000], personality).run(5)
    assert [event.other for event in of_type(game, "war_declared")] == victims


@pytest.mark.parametrize("victim", ["b", "c"])
def test_of_two_equal_lands_it_attacks_the_one_with_the_longer_common_border(meet, victim):
    game = meet([1200, 1000, 1000], "warlord", touching=["b3", "c3", f"{victim}2"]).run(5)
    assert [event.other for event in of_type(game, "war_declared")] == [victim]


def test_strong_allies_deter_it(meet):
    assert not of_type(meet([1200, 1000, 5000], "warlord", alliance="b-c").run(5), "war_declared")


@pytest.mark.parametrize(("army", "relation"), [(3000, "pact"), (700, "neutral")])
def test_it_signs_a_pact_with_the_strong(meet, army, relation):
    game = meet([1000, army, 1000])
    game.order("b", "offer", other="a", kind="pact")
    assert game.run(1).relation("a", "b") == relation


@pytest.mark.parametrize(
    ("army", "terms", "relation"),
    [
        (9000, {}, "truce"),
        (100, {}, "war"),
        (9000, {"provinces": ["a1"]}, "war"),
        (9000, {"provinces": ["a0", "a1", "a2", "a3"]}, "war"),
        (9000, {"vassal": "a"}, "war"),
        (900, {}, "war"),
        (900, {"provinces": ["b1", "b2"]}, "truce"),
    ],
)
def test_peace_depends_on_the_war_and_the_terms(meet, army, terms, relation):
    game = meet([1000, army, 1000], war="b-a")
    game.order("b", "offer", other="a", kind="peace", **terms)
    assert game.run(1).relation("a", "b") == relation


def test_it_pays_for_peace_once_it_is_losing(meet):
    game = meet([10, 9000, 10], war="b-a")
    game.order("b", "march", province="b0", to="a3", troops=9000)
    game.run(2).order("b", "march", province="a3", to="a0", troops=5000)
    game.run(1).order("b", "offer", other="a", kind="peace", share=100)
    assert game.run(1).relation("a", "b") == "truce" and game.provinces["a3"].owner == "b"


@pytest.mark.parametrize(
    ("army", "kind", "terms"),
    [
        (1500, "cede_province", {"province": "a1"}),
        (1500, "submit", {}),
        (9000, "pay_gold", {"gold": 5}),
    ],
)
def test_it_refuses_unless_it_is_outmatched_and_can_pay(meet, army, kind, terms):
    game = meet([1000, army, 1000])
    game.order("b", "demand", other="a", kind=kind, turns=1, **terms)
    assert of_type(game.run(2), "ultimatum_refused")


@pytest.mark.parametrize(("army", "relation"), [(1500, "war"), (90000, "neutral")])
def test_it_answers_a_call_unless_the_war_is_hopeless(meet, army, relation):
    game = meet([1000, 1000, army], alliance="a-b")
    game.order("c", "declare_war", other="b")
    game.order("b", "offer", other="a", kind="join_war")
    assert game.run(1).relation("a", "c") == relation


def test_it_calls_its_ally(meet):
    game = meet([1000, 1000, 1000], alliance="a-b")
    game.order("c", "declare_war", other="a")
    assert [(it.other, it.kind) for it in game.run(1).offers] == [("b", "join_war")]


def test_it_takes_a_vassal(meet):
    game = meet([9000, 100, 9000])
    game.order("b", "offer", other="a", kind="submission")
    assert game.run(5).lands["b"].overlord == "a"


@pytest.mark.parametrize(("army", "overlord"), [(9000, "b"), (100, None)])
def test_a_vassal_starts_no_war_but_revolts_against_a_weak_overlord(meet, army, overlord):
    game = meet([1000, army, 10], "warlord", {"a": {"overlord": "b"}})
    game.trace(["a"])
    assert game.run(game.scenario.rules.vassal_turns + 2).lands["a"].overlord == overlord
    assert [note for note in game.notes if note.refusal] == []
