"""What the releases wrote still opens. If this fails, mend the code and not the files."""

import gzip
import json
import shutil
import warnings
from itertools import accumulate
from pathlib import Path

import pytest

from realpolitik import Game, GameWarning
from realpolitik.files import migration
from realpolitik.game.past import held_turns
from realpolitik.report.pages.replay import Recording
from realpolitik.rules import laws
from realpolitik.rules.knowledge import Sight
from realpolitik.support import bundled
from realpolitik.support.version import VERSION

FOLDER = Path(__file__).parent
#: This version's own, if it has any, are for later ones to open.
SAVES = [path for path in sorted(FOLDER.glob("saves/*/*.json.gz")) if path.parent.name != VERSION]
every_save = pytest.mark.parametrize(
    "path", SAVES, ids=lambda path: f"{path.parent.name}-{path.name.split('.')[0]}"
)


def read(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def truth_of(path):
    return read(path.with_name(path.name.replace(".json", ".truth")))


def opened(path, **options):
    """The game, and the one warning that it must give."""
    with pytest.warns(GameWarning) as said:
        game = Game(path, **options)
    assert len(said) == 1
    return game, str(said[0].message)


def pairs(listed):
    return {tuple(pair) for pair in listed}


@every_save
def test_a_save_opens_whole_and_says_which_version_wrote_it(path):
    (game, warning), truth = opened(path), truth_of(path)
    assert f"saved by version {path.parent.name}" in warning
    assert "changed" not in warning and "no longer have" not in warning
    assert [province.owner for province in game.provinces.values()] == truth["turns"][-1]["owners"]
    assert [province.army for province in game.provinces.values()] == truth["armies"]
    lands = {id: [it.alive, it.gold, it.army, it.population] for id, it in game.lands.items()}
    assert lands == truth["lands"]
    assert [event.as_dict() for event in game.events] == read(path)["events"]
    assert not laws.breaches(game.world)


def test_the_saves_of_0_3_0_hold_a_settlement_a_vote_and_secrets():
    with warnings.catch_warnings(action="ignore", category=GameWarning):
        settlement, vote, secrets = (
            Game(FOLDER / f"saves/0.3.0/{name}.json.gz")
            for name in ("settlement", "vote", "secrets")
        )
    assert any(offer.share and offer.clauses for offer in settlement.offers)
    assert any(decision.is_vote for decision in vote.decisions)
    pact = secrets.world.treaties[0]
    stranger = next(land for land in secrets.world.living() if not land.treaties)
    assert Sight(secrets.world, pact.land).knows_treaty(pact)
    assert not Sight(secrets.world, stranger).knows_treaty(pact)


@every_save
def test_a_save_plays_on_within_the_laws_and_only_what_follows_it_is_replayed(path, tmp_path):
    game, _ = opened(path)
    saved_at = game.turn
    for _ in range(3 if len(game.provinces) > 100 else 15):
        assert not laws.breaches(game.run(1).world)
    game.save(tmp_path / "later.json")
    with warnings.catch_warnings(action="ignore" if "old-mod" in path.name else "error"):
        again = Game.load(tmp_path / "later.json").rewound()
    assert again.turn == saved_at
    assert f"played by version {path.parent.name}" in again.source.past.reason
    assert again.run(game.turn - saved_at).hash == game.hash
    assert again.events == game.events


@every_save
def test_the_past_of_a_save_is_told_as_it_was(path):
    game, _ = opened(path)
    for held, truth in zip(held_turns(game), truth_of(path)["turns"], strict=True):
        assert list(held.owners.values()) == truth["owners"]
        assert held.occupied == truth["occupied"]
        assert held.enemies == pairs(truth["enemies"])
        assert held.alliances == pairs(truth["alliances"])


@every_save
def test_the_replay_of_a_save_has_the_owners_that_its_game_had(path):
    game, _ = opened(path)
    recording, turns = Recording(game), truth_of(path)["turns"]
    assert f"played by version {path.parent.name}" in recording.why_held
    for at, province in enumerate(game.provinces):
        steps = recording.tracks["owner"].changes[recording.province_numbers[province]]
        changes = dict(zip(accumulate(steps[::2]), steps[1::2], strict=True))
        shown = accumulate(changes.get(frame, 0) for frame in range(len(turns)))
        assert list(shown) == [recording.land_numbers[turn["owners"][at]] for turn in turns]


def test_a_scenario_with_editions_opens_with_one_warning_that_names_them_all():
    game, warning = opened(FOLDER / "scenarios/edition-2.toml")
    dropped = "edition pinned rules.chains rules.fair_seat classic.habits.bargains [editions]"
    assert [name for name in dropped.split() if name not in warning] == []
    assert game.scenario.rules.levy == 0
    assert game.run(2).evaluate("storage('tally').count") == 7 + 2 + 2


def test_a_save_keeps_its_own_rules_and_its_mods_defaults_and_names_what_it_drops():
    game, warning = opened(FOLDER / "saves/0.2.0/old-mod.json.gz")
    assert "edition 2, rules.chains, rules.fair_seat, classic.habits.bargains" in warning
    assert game.scenario.rules.levy == 0 < game.scenario.rules.claim_turns
    assert game.run(1).evaluate("storage('tally').count") == 7 + 2 * game.turn


def test_a_scenario_that_names_nothing_old_opens_in_silence():
    with warnings.catch_warnings(action="error"):
        assert Game(FOLDER / "scenarios/ring.toml").run(5).ultimatums


def test_a_dropped_key_is_passed_over_wherever_it_is_set(write):
    mod = write("old.lua", 'mod.set("rules.crises", 0)')
    game, warning = opened("duel", mods=[mod], settings={"edition": 1, "utility.use.prices": False})
    assert "old.lua:1: rules.crises no longer applies" in warning
    assert "--set: edition and utility.use.prices no longer apply" in warning
    with warnings.catch_warnings(action="error"):
        assert game.fork().run(5).events == Game("duel").run(5).events


def test_an_old_manifests_defaults_give_way_to_a_setting(tmp_path):
    mod = shutil.copytree(FOLDER / "scenarios/tally", tmp_path / "tally")
    game, _ = opened("duel", mods=[mod], settings={"tally.step": 5})
    assert [game.settings[f"tally.{name}"].value for name in ("start", "step")] == [3, 5]


def test_each_setting_of_a_release_still_exists_or_is_known_to_be_dropped():
    settings = Game("duel", mods=list(bundled.mods()), output=lambda _: None).settings
    released = read(FOLDER / "settings.json.gz")
    assert [key for key in released if (key in settings) == migration.is_dropped(key)] == []
