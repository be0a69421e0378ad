import pytest

from helpers import STILL, chain, of_type, relations


@pytest.fixture
def among(start):
    def among(rules=(), edits=(), **pairs):
        entries = [("a1", "a", 50), ("a2", "a", 9000), ("b1", "b", 0), ("c1", "c", 0)]
        more = {"relations": relations(**pairs), "edits": list(edits)}
        return start(chain(*entries, rules=STILL | dict(rules), **more))

    return among


def agree(game, land, other, kind):
    game.order(land, "offer", other=other, kind=kind)
    game.order(other, "accept", other=land, kind=kind)


@pytest.mark.parametrize("treaty", ["pact", "truce", "alliance"])
def test_no_war_or_demand_crosses_a_treaty(among, treaty):
    game = among(**{treaty: "a-b"})
    assert not game.can("b", "declare_war", other="a")
    assert not game.can("b", "demand", other="a", kind="pay_gold", gold=1)


def test_a_pact_runs_out_after_its_turns(among):
    game = among(rules={"pact_turns": 2})
    agree(game, "a", "b", "pact")
    assert game.run(2).relation("b", "a") == "pact"
    assert game.run(1).relation("b", "a") == "neutral"
    offer, signed, expired = game.events
    assert (signed.land, signed.cause, expired.cause) == ("a", offer.id, signed.id)


def test_peace_leads_to_a_truce(among):
    game = among(rules={"truce_turns": 1}, war="a-b")
    agree(game, "b", "a", "peace")
    assert game.run(1).relation("a", "b") == "truce"
    assert [it.type for it in game.run(1).events[1:]] == [
        "peace_made",
        "war_ended",
        "truce_expired",
    ]


@pytest.mark.parametrize("refused", [True, False])
def test_an_offer_that_failed_has_a_cooldown(among, refused):
    game = among(rules={"offer_turns": 2, "offer_cooldown": 3})
    game.order("a", "offer", other="b", kind="pact")
    assert "still stands" in game.run(2).refusal("a", "offer", other="b", kind="pact")
    if refused:
        game.order("b", "refuse", other="a", kind="pact")
    ending = game.run(3).events[-1]
    assert (ending.type, ending.land) == ("offer_refused" if refused else "offer_lapsed", "a")
    assert "until turn 7" in game.refusal("a", "offer", other="b", kind="pact")
    assert game.run(1).can("a", "offer", other="b", kind="pact")


def test_an_offer_overtaken_by_war_lapses_with_a_reason(among):
    game = among()
    game.order("a", "offer", other="b", kind="pact")
    game.order("a", "declare_war", other="b")
    assert of_type(game, "offer_lapsed")[0].reason == "A and B are at war"
    assert not game.can("b", "accept", other="a", kind="pact")


def test_an_ally_that_is_called_enters_by_a_declaration(among):
    game = among(alliance="a-c")
    game.order("b", "declare_war", other="a")
    agree(game, "a", "c", "join_war")
    attack, call, entry = game.events
    assert (entry.type, entry.kind, entry.land, entry.other) == (
        "war_declared",
        "join_war",
        "c",
        "b",
    )
    assert (entry.ally, entry.cause, call.cause) == ("a", call.id, attack.id)


@pytest.mark.parametrize("answered", [True, False])
def test_refusing_or_ignoring_a_call_ends_the_alliance(among, answered):
    game = among(rules={"offer_turns": 1}, alliance="a-c", war="a-b")
    game.order("a", "offer", other="c", kind="join_war")
    if answered:
        game.order("c", "refuse", other="a", kind="join_war")
    assert game.run(2).relation("a", "c") == "neutral"
    assert of_type(game, "alliance_ended")[0].land == "c"


def test_a_call_never_starts_a_war_across_a_treaty(among):
    assert not among(alliance="a-c", war="a-b", pact="b-c").can(
        "a", "offer", other="c", kind="join_war"
    )
    game = among(alliance="a-c", war="a-b")
    game.order("a", "offer", other="c", kind="join_war")
    agree(game, "b", "c", "pact")
    assert not game.can("c", "accept", other="a", kind="join_war")
    assert game.run(30).relation("a", "c") == "alliance"


DEMANDS = {
    "reduce_army": {"province": "a2", "troops": 5000},
    "pay_gold": {"gold": 60},
    "cede_province": {"province": "a2"},
}


@pytest.mark.parametrize("kind", DEMANDS)
def test_complying_carries_out_the_terms_and_binds_the_issuer(among, kind):
    game = among()
    game.order("b", "demand", other="a", kind=kind, turns=2, **DEMANDS[kind])
    game.order("a", "comply", other="b")
    a2 = game.provinces["a2"]
    assert (a2.owner, a2.army, game.lands["a"].army, game.lands["b"].gold) == {
        "reduce_army": ("a", 5000, 5050, 100),
        "pay_gold": ("a", 9000, 9050, 160),
        "cede_province": ("b", 0, 9050, 100),
    }[kind]
    assert (of_type(game, "ultimatum_met")[0].land, game.relation("a", "b")) == ("b", "truce")
    assert not of_type(game.run(5), "ultimatum_void")


@pytest.mark.parametrize(
    ("kind", "order", "arguments"),
    [
        ("reduce_army", "march", {"province": "a2", "to": "a1", "troops": 4000}),
        ("pay_gold", "gift", {"other": "b", "gold": 60}),
    ],
)
def test_an_ultimatum_is_met_if_its_terms_hold_at_the_deadline(among, kind, order, arguments):
    game = among()
    game.order("b", "demand", other="a", kind=kind, turns=2, **DEMANDS[kind])
    game.order("a", order, **arguments)
    assert [it.turn for it in of_type(game.run(5), "ultimatum_met")] == [3]


@pytest.mark.parametrize("kind", DEMANDS)
def test_only_a_refused_ultimatum_is_a_ground_for_war(among, kind):
    game = among()
    game.order("b", "demand", other="a", kind=kind, turns=2, **DEMANDS[kind])
    game.run(3).order("b", "declare_war", other="a")
    issued, refused, war = game.events
    assert (refused.type, refused.turn, refused.cause) == ("ultimatum_refused", 3, issued.id)
    assert (war.kind, war.cause) == ("ultimatum", refused.id)


def test_an_ultimatum_is_void_once_its_province_changes_hands(among):
    game = among(edits=[{"turn": 2, "province": "a2", "owner": "c"}])
    game.order("b", "demand", other="a", kind="reduce_army", **DEMANDS["reduce_army"])
    game.run(6).order("b", "declare_war", other="a")
    [void] = of_type(game, "ultimatum_void")
    assert (void.turn, void.land, void.reason) == (2, "b", "A does not hold A2")
    assert (game.events[-1].kind, game.events[-1].cause) == (None, None)
    assert not of_type(game, "ultimatum_refused")
