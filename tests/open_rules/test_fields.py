import pytest

from realpolitik import Game, ModError, ScenarioError

FIELDS = """
mod.field("province", "terrain", { type = "string", default = "plains",
  choices = { "plains", "mountains" } })
mod.field("land", "piety", { type = "integer", default = 0 })
mod.field("land", "rival", { type = "land" })
"""
PRAY = """mod.on("land_turn", function(me)
  world.edit { land = me, fields = { piety = me.fields.piety + 1 } }
end)"""


def test_a_field_comes_from_its_default_the_scenario_or_a_setting(start, three):
    three["provinces"]["a2"]["fields"] = {"terrain": "mountains"}
    game = start(three, FIELDS, settings={"lands.b.fields.rival": "a"})
    assert [game.provinces[it].fields["terrain"] for it in ("a1", "a2")] == ["plains", "mountains"]
    assert game.lands["a"].fields == {"piety": 0, "rival": None}
    assert game.holds('province("a2").fields.terrain == "mountains"')
    assert game.holds('land("b").fields.rival == land("a") and land("a").fields.rival == nil')


def test_an_edit_changes_one_field_of_one_game_and_a_save_keeps_it(start, three, tmp_path):
    three["lands"]["a"]["fields"] = {"piety": 5, "rival": "b"}
    game = start(three, FIELDS + PRAY).run(2)
    game.save(tmp_path / "s.json")
    assert Game.load(tmp_path / "s.json").run(1).lands["a"].fields == {"piety": 8, "rival": "b"}
    assert game.rewound().lands["a"].fields["piety"] == 5


def test_false_clears_a_field_that_holds_a_land(start, three):
    three["lands"]["a"]["fields"] = {"rival": "b"}
    lua = 'mod.on("turn_end", function() world.edit { land = "a", fields = { rival = false } } end)'
    assert start(three, FIELDS + lua).run(1).lands["a"].fields["rival"] is None


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"terain": "plains"}, "did you mean 'terrain'"),
        ({"terrain": "mountain"}, "did you mean 'mountains'"),
        ({"terrain": 3}, "expected text"),
    ],
)
def test_a_wrong_field_in_a_scenario_is_named_with_its_line(start, three, fields, message):
    three["provinces"]["a2"]["fields"] = fields
    with pytest.raises(
        ScenarioError, match=rf"scenario\.toml:\d+: provinces\.a2\.fields.*{message}"
    ):
        start(three, FIELDS)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('world.edit { land = "a", fields = { peity = 1 } }', "did you mean 'piety'"),
        ('world.edit { land = "a", fields = { piety = 1.5 } }', "expected a whole number"),
        ('world.edit { land = "a", fields = { rival = "zed" } }', "no land 'zed'"),
        ('local _ = world.land("a").fields.peity', "did you mean 'piety'"),
        ('world.land("a").fields.piety = 1', "read-only"),
    ],
)
def test_a_wrong_field_in_a_mod_is_an_error_at_its_line(start, three, code, message):
    with pytest.raises(ModError, match=rf"probe\.lua:6: .*{message}"):
        start(three, f'{FIELDS}mod.on("turn_end", function() {code} end)').run(1)


@pytest.mark.parametrize(
    "condition", ['land("a").fields.peity > 0', 'province("a1").fields.terrain == "mountain"']
)
def test_a_condition_is_checked_against_the_fields(start, three, condition):
    with pytest.raises(ScenarioError, match="did you mean"):
        start(three, FIELDS).holds(f"false and {condition}")


def test_a_field_can_be_read_as_soon_as_it_is_declared(start, three):
    read = 'local _ = world.land("a").fields.piety\n'
    later = 'mod.field("land", "late", { type = "boolean", default = false })\n'
    start(three, FIELDS + read + later + 'assert(world.land("a").fields.late == false)')
