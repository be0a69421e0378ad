"""The games whose histories and saves are promised. Add to them; never change or remove one."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from realpolitik import Game

FOLDER = Path(__file__).parent
AIS = ("classic", "utility", "strategist")
#: How far each save is played on.
FURTHER_TURNS = 30


@dataclass(frozen=True)
class History:
    scenario: str
    turns: int | None = None
    options: dict = field(default_factory=dict)

    def play(self):
        return Game(self.scenario, **self.options).run(self.turns)


HISTORIES = {
    **{name: History(name) for name in ("duel", "ultimatum", "rivals")},
    **{f"arena-{ai}": History("arena", options={"ai": ai}) for ai in AIS},
    "europe-classic": History("europe"),
    "europe-utility": History("europe", 80, {"ai": "utility"}),
    "europe-1914-classic": History("europe-1914", options={"seed": 2}),
    "europe-1914-strategist": History("europe-1914", 120, {"ai": "strategist"}),
    "europe-1914-mixed": History(
        "europe-1914", 60, {"ai": {"germany": "strategist", "france": "utility"}, "seed": 3}
    ),
    **{
        f"europe-1914-{difficulty}": History(
            "europe-1914", 60, {"difficulty": difficulty, "player": "serbia"}
        )
        for difficulty in ("easy", "standard", "hard", "impossible")
    },
    "europe-1914-examples": History(
        "europe-1914",
        60,
        {
            "mods": ["blockade", "brutal", "hawk", "insults", "plague", "warmongers"],
            "difficulty": "brutal",
            "ai": {"russia": "hawk"},
        },
    ),
    "world-classic": History("world", 40),
    "world-utility": History("world", 8, {"ai": "utility"}),
    "world-strategist": History("world", 8, {"ai": "strategist"}),
    "july-1914": History("july-1914", 40),
    **{f"crowns-{ai}": History("crowns", 90, {"ai": ai}) for ai in AIS},
    **{
        f"edition-2-{scenario}-{ai}": History(scenario, turns, {"ai": ai, "edition": 2})
        for scenario, turns in (("arena", 100), ("europe-1914", 80))
        for ai in AIS
    },
    **{
        f"edition-2-{difficulty}": History(
            "europe-1914",
            30,
            {"edition": 2, "difficulty": difficulty, "player": "serbia"}
            | {"ai": {"germany": "strategist", "austria_hungary": "utility"}},
        )
        for difficulty in ("easy", "hard", "impossible")
    },
    "edition-2-world": History("world", 30, {"edition": 2}),
}


@dataclass(frozen=True)
class Save:
    begin: Callable[[], Game]
    #: A condition that says what is under way. The game is saved in the first turn that meets it.
    in_mid_plan: str


def any_land(condition):
    return f"""(function()
      for _, it in ipairs(world.living) do
        if {condition} then return true end
      end
    end)()"""


def amended_game():
    game = Game("europe-1914", player="serbia", mods=["plague"]).run(5)
    game.order("serbia", "gift", other="russia", gold=1)
    return game.fork(seed=9, difficulty="hard", settings={"rules.truce_turns": 7}).run(10)


SAVES = {
    "classic": Save(
        lambda: Game("ultimatum"),
        any_land("it.memory.strategy == 'ultimatum' and #it.sent_ultimatums > 0"),
    ),
    "utility": Save(
        lambda: Game("europe-1914", ai="utility").run(20),
        any_land("it.researching and #it.enemies > 0"),
    ),
    "strategist": Save(
        lambda: Game("europe-1914", ai="strategist").run(20),
        "#world.wars > 0 and #world.marches > 0 and " + any_land("it.memory.strategy == 'recruit'"),
    ),
    "amended": Save(amended_game, "next(storage('plague').raging) ~= nil"),
    "crisis": Save(lambda: Game("july-1914"), "happened('side_taken') and #world.ultimatums > 0"),
    "occupation": Save(
        lambda: Game("july-1914"), any_land("it.capital and it.provinces[1].sovereign ~= it")
    ),
    "crowns": Save(
        lambda: Game("crowns"),
        "#world.lands > 12 and #world.marches > 0 and "
        + any_land("it.treaties[1] and it.stocks.iron > 0 and it.units.cavalry > 0"),
    ),
}


def history_path(name):
    return FOLDER / "histories" / f"{name}.txt.gz"


def save_paths(name):
    """The save, and the history that it must have once it has been played on."""
    return FOLDER / "saves" / f"{name}.json.gz", FOLDER / "saves" / f"{name}.txt.gz"


def read(path):
    return gzip.decompress(path.read_bytes()).decode()
