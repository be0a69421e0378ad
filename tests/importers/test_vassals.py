import json
from itertools import combinations
from random import Random

import pytest

from importers.samples import read, read_changed, relations_of, said
from realpolitik import Game

TREATIES = ("alliance", "pact")


def imported(folder, **lands):
    """A Cold Path scenario in which each land has one province of a row."""
    adjacency = folder / "row.dat"
    adjacency.write_text("\n".join(f"{n} {n + 1}" for n in range(1, len(lands))), encoding="utf-8")
    scenario = {"lands": lands | {"exile": {}}, "provinces": [{"o": land} for land in lands]}
    return read(folder, json.dumps(scenario), adjacency=adjacency)


def overlords_of(scenario):
    return {key: land.overlord for key, land in scenario.lands.items() if land.overlord}


@pytest.mark.parametrize("swaps", [(), [("Vassal", "Ally")], [("Suzerain", "Neutral")]])
def test_either_side_may_name_the_bond_in_azgaar(tmp_path, swaps):
    assert overlords_of(read_changed(tmp_path, "azgaar.json", *swaps).scenario) == {"cyra": "aria"}


def test_a_vassals_other_allies_keep_a_pact(tmp_path):
    made = imported(tmp_path, a={"pacts": ["b"]}, b={"vassal": "a", "allies": ["c"]}, c={})
    assert overlords_of(made.scenario) == {"b": "a"}
    assert relations_of(made.scenario) == {("a", "b"): "alliance", ("b", "c"): "pact"}


def test_a_vassal_keeps_only_the_wars_that_its_overlord_could_join(tmp_path):
    vassal = {"vassal": "a", "enemies": ["c", "d", "e"]}
    made = imported(tmp_path, a={"pacts": ["c"]}, b=vassal, c={}, d={"vassal": "a"}, e={})
    wars = [ends for ends, state in relations_of(made.scenario).items() if state == "war"]
    assert wars == [("b", "e")]
    assert "2 wars (B - C, B - D)" in said(made.notes.left_out)


@pytest.mark.parametrize(
    ("lands", "overlords", "note"),
    [
        ({"b": {"vassal": "a"}, "c": {"vassal": "b"}}, {"b": "a", "c": "a"}, "served a vassal"),
        ({"b": {"vassal": "a", "enemies": ["a"]}}, {}, "at war with its overlord"),
        ({"b": {"vassal": "exile"}}, {}, "its overlord has no province"),
        ({"b": {"vassal": "b"}}, {}, "leads back to it"),
        ({"a": {"vassal": "b"}, "b": {"vassal": "c"}, "c": {"vassal": "b"}}, {"a": "b"}, "back"),
    ],
)
def test_a_bond_that_the_rules_forbid_is_mended_and_reported(tmp_path, lands, overlords, note):
    made = imported(tmp_path, **{"a": {}} | lands)
    assert overlords_of(made.scenario) == overlords
    assert note in said(made.notes.repaired)


@pytest.mark.parametrize("seed", range(25))
def test_any_tangle_of_bonds_and_wars_gives_a_lawful_game(tmp_path, seed):
    dice, names = Random(seed), "abcdefg"
    lands = {name: {"vassal": dice.choice([*names, *[None] * 6])} for name in names}
    for one, other in combinations(names, 2):
        kind = dice.choice(["allies", "pacts", "enemies", "strangers"])
        lands[one].setdefault(kind, []).append(other)
    made = imported(tmp_path, **lands)
    game = Game(made.write(tmp_path / "out.toml")[0])
    for vassal, lord in overlords_of(made.scenario).items():
        for other, state in game.lands[vassal].relations.items():
            assert state != "war" or game.relation(lord, other) not in TREATIES
    game.run(2)
