"""Every way into a game, with every bundled scenario and mod.

Both lists find themselves, so a new scenario, mod or command is tried here from its first day.
"""

import json
import pickle
import warnings
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from helpers import command
from realpolitik import Game
from realpolitik.cli.shared.dispatch import COMMANDS
from realpolitik.env import parallel_env
from realpolitik.studio.session import Session
from realpolitik.studio.sources import Opening
from realpolitik.studio.workbench import Kept
from realpolitik.support import bundled
from realpolitik.support.limits import DEFAULT_LIMITS

#: Turns played before a way in is tried, and then through it.
BEFORE, DURING = 4, 2
#: A small scenario with lands enough for a mod's leagues and marriages.
STAGE = "arena"
#: These make a scenario or a mod, and take none.
MAKERS = {"new", "import", "generate"}

MECHANICS = [name for name in bundled.mods() if name not in bundled.libraries()]
SETUPS = {
    **{name: {"extends": name} for name in bundled.scenarios()},
    **{f"{ai}-ai": {"extends": STAGE, "ai": ai} for ai in bundled.ais()},
    **{f"{mod}-mod": {"extends": STAGE, "mods": [mod]} for mod in MECHANICS},
    "all-mods-in-fog": {"extends": STAGE, "mods": MECHANICS, "settings": {"rules.fog": 30}},
}


@dataclass
class Setup:
    """A game under way, as its save, with two of its lands."""

    name: str
    save: Path
    turn: int
    land: str
    other: str
    #: The hash of the unbroken game, `DURING` turns later.
    later: str

    def game(self, **options):
        return Game(self.save, **options)

    def run(self, name, *words, input=None, codes=(0,)):
        done = command(name, self.save, *words, cwd=self.save.parent, input=input)
        assert done.returncode in codes, done.stderr
        assert "warning" not in done.stderr
        return done.stdout

    def json(self, name, *words, **options):
        return json.loads(self.run(name, *words, "--json", **options))

    def study(self, name, *words, **options):
        return self.json(name, *words, "--seeds", "1..2", "--turns", DURING, **options)

    def page(self, name):
        return (self.save.parent / name).read_text(encoding="utf-8")


@pytest.fixture(scope="module", params=SETUPS)
def setup(request, tmp_path_factory):
    options = dict(SETUPS[request.param])
    game = Game(options.pop("extends"), **options).run(BEFORE)
    save = tmp_path_factory.mktemp("way_in") / "game.json"
    game.save(save)
    lands = sorted(game.lands.values(), key=lambda land: (-land.score, land.id))
    return Setup(request.param, save, game.turn, lands[0].id, lands[-1].id, game.run(DURING).hash)


def test_no_command_is_left_out():
    tried = {name.removeprefix("test_") for name in globals()}
    assert set(COMMANDS) - MAKERS - tried == set()


def test_run(setup):
    words = ("--turns", DURING, "--save", "later.json", "--html", "replay.html")
    assert setup.json("run", *words)["hash"] == setup.later
    assert Game(setup.save.parent / "later.json").hash == setup.later
    assert 'id="data"' in setup.page("replay.html")
    assert setup.game().lands[setup.land].name in setup.run("run", "--turns", 0, "--all")


def test_list(setup):
    settings, mechanics = (
        command("list", things, setup.save) for things in ("settings", "mechanics")
    )
    assert (settings.returncode, mechanics.returncode) == (0, 0), mechanics.stderr
    assert "rules.truce_turns" in settings.stdout


def test_check(setup):
    done = command("check", setup.save, "--turns", 1)
    assert done.returncode == 0, done.stdout + done.stderr


def test_why(setup):
    name = setup.game().lands[setup.land].name
    assert name in setup.run("why", "--land", setup.land, "--turn", setup.turn)


def test_console(setup):
    gold = setup.game().lands[setup.land].gold
    said = setup.run("console", input=f'land("{setup.land}").gold == {gold}\n')
    assert "true" in said


def test_test(setup):
    expectation = {"eventually": f'land("{setup.land}").alive', "turns": 1, "seeds": "1..1"}
    lines = [f"{key} = {json.dumps(value)}" for key, value in expectation.items()]
    options = SETUPS[setup.name]
    head = [f'extends = "{options["extends"]}"', f"mods = {json.dumps(options.get('mods', []))}"]
    path = setup.save.parent / "test_alive.toml"
    path.write_text("\n".join([*head, "[[expect]]", *lines]), encoding="utf-8")
    done = command("test", path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_batch(setup):
    setup.study("batch", "--out", "rows.csv", "--html", "batch.html")
    assert len(setup.page("rows.csv").splitlines()) == 3


def test_odds(setup):
    assert setup.study("odds", "--when", f'land("{setup.land}").alive')["chance"] == 1


def test_compare(setup):
    words = ("--with-set", "rules.tax=50", "--turns", DURING, "--html", "both.html")
    assert "part" in setup.run("compare", *words)


def test_tournament(setup):
    if setup.land == setup.other:
        assert "at least two lands" in command("tournament", setup.save, "idle").stderr
    else:
        assert setup.study("tournament", "idle")


def test_tune(setup):
    words = ("--vary", "rules.tax=1,50", "--metric", f'land("{setup.land}").gold', "--trials", 2)
    setup.json("tune", *words, "--seeds", 1, "--turns", 1)
    assert "rules.tax" in setup.page("tuned.lua")


def test_audit(setup):
    assert "findings" in setup.study("audit", "--no-exploits", "--html", "audit.html")


def test_play(setup):
    typed = f"help\nwars\nlook {setup.other}\nend\nsave played.json\n"
    setup.run("play", "--player", setup.land, "--ai", f"{setup.land}=idle", input=typed)
    assert Game(setup.save.parent / "played.json").turn == setup.turn + 1


def test_serve(setup):
    methods = ["seats", "state", "briefing", "legal_orders", "end_turn", "events"]
    lines = [json.dumps({"jsonrpc": "2.0", "id": name, "method": name}) for name in methods]
    said = setup.run("serve", "--seat", setup.land, input="\n".join(lines) + "\n")
    replies = [json.loads(line) for line in said.splitlines()]
    assert [reply["id"] for reply in replies if "result" in reply] == methods


def test_studio(setup, monkeypatch):
    monkeypatch.chdir(setup.save.parent)
    session = Session()
    with warnings.catch_warnings():
        session.begin(pickle.dumps(Kept(Opening(str(setup.save), DEFAULT_LIMITS, {}))))
        while session.story.game.turn < setup.turn + DURING:
            session.play(setup.turn + DURING)
        assert session.story.game.hash == setup.later
        assert session.why(setup.land, None, setup.turn, False)
        session.take(setup.land, setup.turn, [])
        session.end_turn()
        assert session.story.game.turn == setup.turn + 1
        assert session.report()[0].history


def test_a_seat_can_give_each_kind_of_order_that_is_listed(setup):
    game = setup.game()
    seat = game.seat(setup.land, delegate=[])
    assert game.lands[setup.land].name in seat.briefing()
    assert json.loads(json.dumps(seat.state())) == seat.state()
    dice = Random(1)
    for kind in sorted({order["order"] for order in seat.legal_orders()}):
        if listed := seat.legal_orders(order=kind):
            seat.order(**dice.choice(listed))
    game.save(setup.save.parent / "seated.json")
    assert Game(setup.save.parent / "seated.json").run(1).hash == game.run(1).hash


def test_the_environment(setup):
    env = parallel_env(setup.save, seats=[setup.land], turns=DURING, orders_per_turn=2)
    seen, _ = env.reset(seed=1)
    env.action_space(setup.land).seed(1)
    while env.agents:
        assert env.observation_space(setup.land).contains(seen[setup.land])
        action = env.action_space(setup.land).sample(seen[setup.land]["action_mask"])
        seen, *_ = env.step({setup.land: action})
    assert env.game.turn == setup.turn + DURING
