"""Who enters a study: `utility`, `utility:personality=warlord`, a function, or `cmd:PROGRAM`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.assignments import parse_value
from realpolitik.files.schema import LandSpec
from realpolitik.game import Game
from realpolitik.lab.protocol.command import read_command
from realpolitik.lab.studies.opening import pack
from realpolitik.lab.workers.bots import Bot
from realpolitik.lab.workers.setups import Setup
from realpolitik.support.option_names import renaming
from realpolitik.world.ruleset import IDLE_AI

_NEXT_SETTING = re.compile(r"[,:](?=\s*[\w.]+\s*=)")


@dataclass(frozen=True)
class Entry:
    name: str
    ai: str
    #: Keys of `[lands]`, given to each land that it plays.
    of_land: dict[str, Any]
    #: Settings of the mod that declares its AI. A mod has one set for the whole game.
    of_mod: dict[str, Any]
    #: A function or a program, packed. Its lands then have no AI.
    bot: bytes | None = None


#: One, several, or several by the names that they are to have.
Entrants = Bot | Iterable[Bot] | Mapping[str, Bot]


def _name_of(entrant: object) -> str:
    if isinstance(entrant, str):
        return entrant
    return getattr(getattr(entrant, "func", entrant), "__name__", type(entrant).__name__)


def read_entrants(given: Entrants) -> list[Entry]:
    listed = [given] if isinstance(given, str) or callable(given) else given
    named = (
        listed.items()
        if isinstance(listed, Mapping)
        else [(_name_of(entrant), entrant) for entrant in listed]
    )
    entries = []
    seen: Counter[str] = Counter()
    for label, text in named:
        seen[label] += 1
        name = label if seen[label] == 1 else f"{label}#{seen[label]}"
        if not isinstance(text, str) or read_command(text):
            bot = pack("an entrant that is no AI's name", text, knows_its_land=False)
            entries.append(Entry(name, IDLE_AI, {}, {}, bot))
            continue
        ai, _, rest = text.partition(":")
        of_land: dict[str, Any] = {}
        of_mod: dict[str, Any] = {}
        for setting in _NEXT_SETTING.split(rest) if rest else ():
            key, equals, value = (part.strip() for part in setting.partition("="))
            if not equals or not key or key == "ai":
                form = "write AI or AI:KEY=VALUE,KEY=VALUE, as in utility:personality=warlord"
                raise ScenarioError(Problem(form, text))
            is_of_land = key.partition(".")[0] in LandSpec.__struct_fields__
            (of_land if is_of_land else of_mod)[key] = parse_value(value)
        entries.append(Entry(name, ai.strip(), of_land, of_mod))
    return entries


def with_entrants(setup: Setup, seated: Mapping[str, Entry]) -> Setup:
    """With each entrant in its land."""
    settings = {
        f"lands.{land}.{key}": value
        for land, entry in seated.items()
        for key, value in entry.of_land.items()
    }
    setup = setup.amend(ai={land: entry.ai for land, entry in seated.items()}, settings=settings)
    bots = {land: entry.bot for land, entry in seated.items() if entry.bot}
    return replace(setup, bots=dict(sorted({**setup.bots, **bots}.items())))


def mod_settings(
    setup: Setup, entries: Sequence[Entry], land: str, seeds: Sequence[int]
) -> dict[str, Any]:
    """Try each entrant in a seat, and gather the settings that they need of their mods."""
    wishes: dict[str, list[tuple[Entry, dict[str, Any], Game]]] = {}
    for entry in entries:
        with renaming(dict.fromkeys(("--ai", "--set"), f"entrant {entry.name}")):
            seated = with_entrants(setup, {land: entry})
            game = seated.sample(seeds)
            ais = game.registry.ais
            mod = ais[entry.ai].turn.mod if entry.ai in ais else entry.ai
            own = {
                f"{mod}.{key.removeprefix(f'{mod}.')}": value for key, value in entry.of_mod.items()
            }
            if own:
                seated.amend(settings=own).sample(seeds)
        wishes.setdefault(mod or "", []).append((entry, own, game))
    settings: dict[str, Any] = {}
    for mod, sharing in wishes.items():
        for key, value in (wish for _, own, _ in sharing for wish in own.items()):
            if any(own.get(key, game.settings[key].value) != value for _, own, game in sharing):
                raise ScenarioError(
                    f"{' and '.join(entry.name for entry, _, _ in sharing)} differ in {key}, but "
                    f"the mod {mod} has one set of settings for a whole game; enter each against "
                    f"another AI, or use compare --with-set"
                )
            settings[key] = value
    return settings
