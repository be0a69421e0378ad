"""Everything that a game is a function of, read from disk once.

A blueprint is never changed, holds the mods' code, and can be pickled. Any number of games, in
any process, can be made from one: `Game(blueprint, seed=n)`.
"""

import json
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files import assignments, save
from realpolitik.files import scenario as scenarios
from realpolitik.files.assignments import EVERY_LAND, Assignment
from realpolitik.files.mods import Mod, bundled_mod, find_mod
from realpolitik.files.order_text import check_orders, order_as_text
from realpolitik.files.save import Chapter, ModRecord, Past, Progress, Save
from realpolitik.files.scenario import Origins
from realpolitik.files.schema import Scenario
from realpolitik.files.system_names import as_system_name
from realpolitik.game.sentences import listed
from realpolitik.support import bundled
from realpolitik.support.limits import DEFAULT_LIMITS, Limits
from realpolitik.support.version import VERSION
from realpolitik.world.atlas import Atlas
from realpolitik.world.events import Event

PathLike = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """What every command that plays takes, under the same names."""

    seed: int | None
    difficulty: str | None
    player: str | None
    mods: Iterable[PathLike]
    #: By land, or one name for all but the player.
    ai: str | Mapping[str, str] | None
    settings: Mapping[str, Any] | None
    #: As `--order` takes them, or as tables of `[[orders]]`.
    orders: Iterable[str | Mapping[str, Any]]


@dataclass
class Resolution:
    """What loading the mods once has shown. It holds for every seed."""

    assignments: list[Assignment]
    scenario: Scenario
    origins: Origins
    atlas: Atlas


@dataclass(frozen=True)
class Blueprint:
    #: As its file has it, with `mods` as names. Chapters and mods' settings apply on top.
    scenario: Scenario
    origins: Origins
    mods: Mapping[str, Mod]
    limits: Limits = DEFAULT_LIMITS
    chapters: tuple[Chapter, ...] = ()
    orders: tuple[dict[str, Any], ...] = ()
    #: For a game under way: where it stands, and how many chapters had begun by then.
    progress: Progress | None = None
    events: Sequence[Event] = ()
    chapters_begun: int = 0
    #: How many came from a save, counting the scenario's own settings as the first.
    chapters_saved: int = 0
    orders_saved: int = 0
    #: Whether it comes from a save that has been edited, and so must be held to the laws.
    is_altered: bool = False
    #: Of each mod that has another version now than when the game was saved, the one it had.
    saved_versions: Mapping[str, str] = field(default_factory=dict)
    #: The scenario and the options that give this on the command line, and the turn that they
    #: start from (None: the scenario's first). Empty if no command can.
    words: tuple[str, ...] = ()
    words_turn: int | None = None
    past: Past | None = field(default=None, repr=False)
    #: Why the turns so far cannot be played again. The game that it makes gets that as its `past`.
    break_with_past: str | None = None
    #: Up to this turn, what was taken by force was annexed at once.
    conquests_until: int = -1
    #: What to warn of as a game is made from it. None once that has been done.
    notices: tuple[str, ...] | None = ()
    #: Holds at most one, and is shared by blueprints that differ only in seed, orders or progress.
    resolved: list[Resolution] = field(default_factory=list, compare=False, repr=False)

    @staticmethod
    def open(
        scenario: "PathLike | Blueprint", limits: Limits | None = None, **options: Unpack[Options]
    ) -> "Blueprint":
        """From a bundled name, a TOML file, a save, or another blueprint."""
        if not isinstance(limits, Limits | None):
            raise TypeError("limits must be a realpolitik.Limits, as in Limits(seconds=5)")
        if isinstance(scenario, Blueprint):
            return replace(scenario, limits=limits or scenario.limits).amend(**options)
        path, limits = scenarios.find(os.fspath(scenario)), limits or DEFAULT_LIMITS
        if save.looks_like_save(path):
            options["mods"] = mods = _listed(options.get("mods", ()))
            opened = _from_save(path, [find_mod(mod, limits) for mod in mods], limits)
        else:
            opened = _from_scenario(path, limits)
        return replace(opened, words=(os.fspath(scenario),)).amend(**options)

    def amend(self, **options: Unpack[Options]) -> "Blueprint":
        """The same with further options. In a game under way they apply from the coming turn."""
        if stray := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected option {min(stray)!r}")
        seed = options.get("seed")
        if seed is not None and not (type(seed) is int and 0 <= seed < 2**63):
            raise ScenarioError(f"a seed is a whole number from 0 to 2^63 - 1, not {seed!r}")
        paths = _listed(options.get("mods", ()))
        known = dict(self.mods)
        names = [_admit(find_mod(path, self.limits), known) for path in paths]
        # Naming a mod that a save already has only says where it is.
        added = tuple(name for name in names if not (self.progress and name in self.mods))
        settings, setting_words = _assignments(options, self.limits)
        orders = check_orders(options.get("orders", ()), self.scenario, self.turn + 1, self.limits)

        chapters = self.chapters
        if seed is not None or added or settings:
            turn, steps = (self.turn, self.progress.steps) if self.progress else (None, 0)
            chapters += (Chapter(turn, steps, seed, added, settings),)
        words = [word for path in paths for word in ("--mod", os.fspath(path))] + setting_words
        # No command changes its options half-way.
        is_late = self.progress and self.turn != self.words_turn and chapters != self.chapters
        return replace(
            self,
            mods=known,
            chapters=chapters,
            words=() if is_late or not self.words else (*self.words, *words),
            resolved=[] if added or settings else self.resolved,
            notices=(self.notices or ()) if added or settings else self.notices,
        ).with_orders(orders)

    def with_orders(self, orders: Sequence[dict[str, Any]]) -> "Blueprint":
        words = (word for order in orders for word in ("--order", order_as_text(order)))
        # No option makes an edit.
        has_command = self.words and all("order" in order for order in orders)
        return replace(
            self, orders=(*self.orders, *orders), words=(*self.words, *words) if has_command else ()
        )

    @property
    def turn(self) -> int:
        """The last turn played."""
        return self.progress.world.turn if self.progress else self.scenario.first_turn - 1

    @property
    def seed(self) -> int | None:
        """The latest that was given. None: the scenario's."""
        seeds = [chapter.seed for chapter in self.chapters if chapter.seed is not None]
        return seeds[-1] if seeds else None

    def command(self, verb: str, *more: str) -> str | None:
        """A command line for this scenario and these options, other than the seed."""
        raised = [
            f"--limit={name}={value}"
            for name, value in vars(self.limits).items()
            if value != getattr(DEFAULT_LIMITS, name)
        ]
        words = ["realpolitik", verb, *self.words, *raised, *more]
        return shlex.join(words) if self.words else None

    def to_save(self, loaded: Iterable[Mod], path: Path) -> Save:
        assert self.progress
        records = tuple(
            ModRecord(mod.name, mod.digest, mod.version, _ways_to(mod.path, path), mod.defaults)
            for mod in loaded
        )
        return Save(
            VERSION,
            self.scenario,
            records,
            self.chapters,
            self.orders,
            self.progress,
            [event.as_dict() for event in self.events],
            msgspec.structs.asdict(self.resolved[0].scenario.rules),
            self.past,
            self.conquests_until,
        )


def _listed(mods: Iterable[PathLike]) -> list[str | Path]:
    given = [mods] if isinstance(mods, str | os.PathLike) else mods
    return [mod if isinstance(mod, str) else Path(mod) for mod in given]


def _admit(mod: Mod, known: dict[str, Mod]) -> str:
    if known.setdefault(mod.name, mod).digest != mod.digest:
        places = " and ".join(str(one.path or "the bundled one") for one in (known[mod.name], mod))
        raise ScenarioError(f"two different mods are named '{mod.name}': {places}; rename one")
    return mod.name


def _assignments(options: Options, limits: Limits) -> tuple[tuple[Assignment, ...], list[str]]:
    found: list[Assignment] = []
    words: list[str] = []
    for key in ("difficulty", "player"):
        if (value := options.get(key)) is not None:
            found.append(Assignment(key, value, f"--{key}"))
            words += (f"--{key}", str(value))
    ai = options.get("ai") or {}
    for land, name in ({EVERY_LAND: ai} if isinstance(ai, str) else ai).items():
        found.append(Assignment(f"lands.{land}.ai", name, "--ai"))
        words += ("--ai", name if land == EVERY_LAND else f"{land}={name}")
    for setting in assignments.assign(options.get("settings") or {}, "--set", limits):
        found.append(setting)
        is_bare = assignments.parse_value(str(setting.value)) == setting.value
        # A list reads back either way, but Python's quotes are the shell's too.
        is_bare = is_bare and not isinstance(setting.value, list)
        typed = setting.value if is_bare else json.dumps(setting.value, ensure_ascii=False)
        words += ("--set", f"{setting.key}={typed}")
    return tuple(found), words


def _from_scenario(path: Path, limits: Limits) -> Blueprint:
    scenario, origins = scenarios.read(path, limits)
    known: dict[str, Mod] = {}
    names, problems = [], []
    for at, entry in enumerate(scenario.mods):
        try:
            mod = bundled_mod(entry) if entry in bundled.mods() else find_mod(entry, limits)
            names.append(_admit(mod, known))
        except ScenarioError as error:
            own = [problem for problem in error.problems if problem.line]
            problems += own or [origins.problem(("mods", at), str(error))]
    if problems:
        raise ScenarioError(*problems)
    scenario = msgspec.structs.replace(scenario, mods=tuple(names))
    notices = tuple(no_longer_apply(keys, file) for file, keys in origins.dropped.items() if keys)
    return Blueprint(scenario, origins, known, limits, notices=notices)


def no_longer_apply(keys: Sequence[str], place: str) -> str:
    return f"{place}: {listed(keys)} no longer {'applies' if len(keys) == 1 else 'apply'}"


def _ways_to(mod: Path | None, save_path: Path) -> tuple[str, ...]:
    if mod is None:
        return ()
    try:
        return Path(os.path.relpath(mod.resolve(), save_path.resolve().parent)).as_posix(), str(mod)
    except ValueError:  # On another drive.
        return (str(mod),)


def _from_save(path: Path, offered: list[Mod], limits: Limits) -> Blueprint:
    saved, events, dropped, is_altered = save.read(path, limits)
    origins = Origins(str(path))
    scenario = scenarios.validate(scenarios.to_table(saved.scenario), origins, limits)
    by_name = {mod.name: mod for mod in offered}
    mods = {
        record.name: by_name.get(record.name) or _locate(record, path, limits)
        for record in saved.mods
    }
    notices, breaks = [], []
    if saved.version != VERSION:
        notices.append(f"{path} was saved by version {saved.version}, and goes on under {VERSION}")
        breaks.append(f"were played by version {saved.version}")
    if dropped:
        notices.append(no_longer_apply(dropped, str(path)))
    if is_altered:
        notices.append(f"{path} has been changed since it was saved (its checksum does not match)")
        breaks.append("come from a save that has been changed")
    for record in saved.mods:
        mod = mods[record.name]
        if saved.version == VERSION:
            has_changed = (mod.digest, mod.defaults) != (record.digest, record.defaults)
        else:
            has_changed = bool(mod.path) and mod.digest != record.digest
        if has_changed:
            notices.append(f"the mod '{mod.name}' has changed since {path} was saved")
            breaks.append(f"were played before the mod '{mod.name}' changed")
    return Blueprint(
        scenario,
        origins,
        mods,
        limits,
        saved.chapters,
        saved.orders,
        saved.progress,
        events,
        chapters_begun=len(saved.chapters),
        chapters_saved=len(saved.chapters) + 1,
        orders_saved=len(saved.orders),
        is_altered=is_altered,
        saved_versions={
            record.name: record.version
            for record in saved.mods
            if record.version != mods[record.name].version
        },
        words_turn=saved.progress.world.turn,
        past=saved.past,
        break_with_past=next(iter(breaks), None),
        conquests_until=saved.conquests_until,
        notices=tuple(notices),
    )


def _locate(record: ModRecord, save_path: Path, limits: Limits) -> Mod:
    if not record.paths and record.name in bundled.mods():
        return bundled_mod(record.name)
    for way in record.paths:
        place = Path(os.path.normpath(save_path.resolve().parent / as_system_name(way)))
        if place.exists() and (mod := find_mod(place, limits)).name == record.name:
            return mod
    was = f", which was at {record.paths[-1]}" if record.paths else ""
    message = f"this save needs the mod '{record.name}'{was}; say where it is now with --mod PATH"
    raise ScenarioError(Problem(message, str(save_path)))
