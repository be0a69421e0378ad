import pytest

from helpers import chain, command, of_type
from realpolitik import Game, GameWarning, Limits, ScenarioError

SMALL = """\
name = "Trois royaumes éloignés"

[lands.aria]
gold = 50

[lands.borea]

[provinces.a1]
owner = "aria"
buildings = { mine = 1 }
borders = ["b1"]

[provinces.b1]
owner = "borea"
army = 2_000

[[relations]]
between = ["aria", "borea"]
state = "pact"
"""


def problems(path, **options):
    with pytest.raises(ScenarioError) as caught:
        Game(path, **options)
    return [str(it).removeprefix(str(path)) for it in caught.value.problems]


def test_every_mistake_is_listed_at_once_with_its_line_and_a_fix(write):
    text = """\
turms = 5
[lands.aria]
capital = "b1"
[lands.borea]
gold = "lots"
[provinces.a1]
owner = "arya"
army = -5
borders = [
  "b1",   # a comment with "quotes" and ]
  "b7",
]
[provinces."b1"]
owner = "borea"
buildings = { mines = 1, fort = 2 }
[[relations]]
between = ["aria", "borea"]
state = "war"
[[relations]]
between = ["borea", "aria"]
state = "pact"
[[orders]]
turn = 2
land = "aria"
order = "gift"
other = "borea"
glod = 3
[[edits]]
turn = 1
province = "b1"
"""
    assert problems(write("broken.toml", text)) == [
        ":1: turms: unknown key; did you mean 'turns'?",
        ":3: lands.aria.capital: b1 belongs to borea; choose a province that aria owns",
        ":5: lands.borea.gold: expected a whole number, not 'lots'",
        ":7: provinces.a1.owner: there is no land 'arya'; did you mean 'aria'?",
        ":8: provinces.a1.army: must be 0 or more, not -5",
        ":11: provinces.a1.borders[2]: there is no province 'b7'; did you mean 'b1'?",
        ":15: provinces.b1.buildings.fort: fort can be at most 1, not 2",
        ":15: provinces.b1.buildings.mines: there is no building 'mines'; did you mean 'mine'?",
        ":19: relations[2]: contradicts an earlier entry, where borea and aria have 'war'; "
        "a pair has one relation, so remove one of them",
        ":22: orders[1]: gift needs 'gold'",
        ":27: orders[1].glod: gift takes no 'glod'; did you mean 'gold'?",
        ":28: edits[1]: 'province' goes with one or more of owner, claims, casualties, army, "
        "units, population, richness, buildings, yields, terrain, fields, label, modifiers, turns",
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            'owner = "aria"',
            "owner = aria",
            ":9: not valid TOML at column 9: Invalid value; text needs",
        ),
        ('owner = "aria"', "owner = \u201caria\u201d", "straight quotes"),
        ("2_000", "2,000", "50_000"),
        ("2_000", '"2000"', "without quotes"),
        ("2_000", '"2,000"', "as 2_000"),
        ("army = 2_000", "turns = 5", "move it above the first [table]"),
        ('"pact"', '"peace"', "; choose from alliance, neutral, pact, truce, war"),
        ("2_000", "1.5", "whole number"),
        ("2_000", "10_000_000_000_000", "at most"),
        ("[lands.borea]", "[lands.aria]", "only once"),
        ("[[relations]]", "[relations]", "double brackets"),
        ('["b1"]', '"b1"', "[brackets]"),
        ('["b1"]', '["a1"]', "cannot border itself"),
        ("army = 2_000", "sea = true", "sea has no owner"),
        ("gold = 50", "memory = { at = 2020-01-01 }", "put it in quotes"),
        ("gold = 50", 'ai = "clasic"', ":4: lands.aria.ai: there is no AI 'clasic'; did you"),
        ("gold = 50", 'technologies = ["writting"]', "did you mean 'writing'"),
        ("name =", 'difficulty = "hardd"\nname =', ":1: difficulty: there is no difficulty"),
        ("name =", 'mods = ["./absent"]\nname =', ":1: mods[1]: there is no mod"),
        ("name =", "format = 2\nname =", "format 2 is newer"),
        ("name =", 'extends = "scenario.toml"\nname =', "circle"),
        ("name =", 'extends = "eurpoe"\nname =', "did you mean 'europe'"),
        ("[lands.aria]", '[set]\n"classic.reech" = 1\n[lands.aria]', ":4: classic.reech: there is"),
    ],
)
def test_a_mistake_is_explained(write, old, new, expected):
    [problem] = problems(write("scenario.toml", SMALL.replace(old, new)))
    assert expected in problem


def test_an_empty_file_says_what_is_required(write):
    assert problems(write("empty.toml", "")) == [": 'lands' is missing", ": 'provinces' is missing"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.replace("\n", "  \n\t").encode(),
        lambda text: text.replace("1 }", "1, }").replace('"]', '",]').encode(),
        lambda text: text.replace('"aria"', '" ARIA"').replace('"b1"', '"B1 "').encode(),
        lambda text: text.replace('"pact"', '"Pact"').replace("2_000", "2e3").encode(),
    ],
)
@pytest.mark.filterwarnings("ignore:.*is not Unicode")
def test_a_file_as_people_save_it_gives_the_same_game(write, tmp_path, resave):
    (tmp_path / "saved.toml").write_bytes(resave(SMALL))
    assert (
        Game(tmp_path / "saved.toml").run(9).summary()
        == Game(write("c.toml", SMALL)).run(9).summary()
    )


def test_extends_merges_tables_appends_lists_and_replaces_a_pairs_relation(write):
    gift = {"turn": 1, "land": "aria", "order": "gift", "other": "borea", "gold": 1}
    write("base/mod.lua", "mod.storage.here = true")
    write("base/small.toml", f'mods = ["mod.lua"]\n{SMALL}')
    write("middle.toml", {"extends": "base\\small.toml", "orders": [gift]})
    top = {
        "extends": "middle",
        "provinces": {"a1": {"buildings": {"fort": 1}}},
        "relations": [{"between": ["borea", "aria"], "state": "alliance"}],
        "orders": [gift | {"gold": 2}],
    }
    game = Game(write("top.toml", top), ai="idle").run(1)
    assert game.provinces["a1"].buildings == {"mine": 1, "lab": 0, "barracks": 1, "fort": 1}
    assert (game.relation("aria", "borea"), game.scenario.name) == ("alliance", "top")
    assert [it.gold for it in game.events] == [1, 2]
    assert game.evaluate('storage("mod").here')


def test_a_mistake_is_placed_in_the_file_that_has_it(write):
    base = write("base.toml", SMALL.replace('"pact"', '"pakt"').replace("2_000", "-1"))
    top = write("top.toml", 'extends = "base.toml"\n[provinces.b1]\nrichness = -1')
    assert [it.split(": ")[0] for it in problems(top)] == [f"{base}:15", f"{base}:19", ":3"]


def test_limits_are_refused_by_name_and_can_be_raised(write):
    path = write("small.toml", SMALL)
    assert "limit provinces = 1" in problems(path, limits=Limits(provinces=1))[0]
    assert Game(path, limits=Limits(provinces=2, lands=2)).turn == 0
    big = write("big.toml", SMALL + "#" * 2**20)
    assert "limit file_mb = 1" in problems(big, limits=Limits(file_mb=1))[0]


def test_edits_then_orders_open_a_turn_and_a_refusal_is_a_warning_and_an_event(start):
    order = {"turn": 6, "land": "a", "order": "gift", "other": "b"}
    scenario = chain(
        ("a1", "a", 0),
        ("b1", "b", 0),
        first_turn=5,
        orders=[order | {"gold": 900}, order | {"gold": 901}],
        edits=[{"turn": 6, "land": "a", "gold": 1000}],
    )
    game = start(scenario).run(1)
    assert (game.turn, game.events, game.horizon) == (5, [], 104)
    with pytest.warns(GameWarning, match="turn 6: a's order gift was refused: that costs 901"):
        game.run(2)
    assert [(it.turn, it.type) for it in game.events] == [(6, "gift_sent"), (6, "order_refused")]
    assert of_type(game, "order_refused")[0].kind == "gift"


def test_a_broken_scenario_exits_with_2_and_no_traceback(write):
    done = command("run", write("bad.toml", SMALL.replace('"b1"]', '"b2"]')), "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith(
        "bad.toml:11: provinces.a1.borders[1]: there is no province 'b2'; did you mean 'b1'?\n"
    )
