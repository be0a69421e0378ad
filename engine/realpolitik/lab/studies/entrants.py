"""AIs as they enter a tournament: `utility`, or `utility:personality=warlord`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.assignments import parse_value
from realpolitik.files.schema import LandSpec
from realpolitik.game import Game, registry_of
from realpolitik.game.blueprint import Options
from realpolitik.lab.workers.setups import Setup
from realpolitik.support.option_names import renaming

_NEXT_SETTING = re.compile(r"[,:](?=\s*[\w.]+\s*=)")


@dataclass(frozen=True)
class Entry:
    name: str
    ai: str
    #: Keys of `[lands]`, given to each land that it plays.
    of_land: dict[str, Any]
    #: Settings of the mod that declares its AI. A mod has one set for the whole game.
    of_mod: dict[str, Any]


def read_entrants(texts: Iterable[str]) -> list[Entry]:
    entries = []
    seen: Counter[str] = Counter()
    for text in texts:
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
        seen[text] += 1
        name = text if seen[text] == 1 else f"{text}#{seen[text]}"
        entries.append(Entry(name, ai.strip(), of_land, of_mod))
    return entries


def seating(seated: Mapping[str, Entry]) -> Options:
    """The options that put each entrant in its land."""
    settings = {
        f"lands.{land}.{key}": value
        for land, entry in seated.items()
        for key, value in entry.of_land.items()
    }
    return {"ai": {land: entry.ai for land, entry in seated.items()}, "settings": settings}


def mod_settings(
    setup: Setup, entries: Sequence[Entry], seat: str, seeds: Sequence[int]
) -> dict[str, Any]:
    """Try each entrant in a seat, and gather the settings that they need of their mods."""
    wishes: dict[str, list[tuple[Entry, dict[str, Any], Game]]] = {}
    for entry in entries:
        with renaming(dict.fromkeys(("--ai", "--set"), f"entrant {entry.name}")):
            seated = setup.amend(**seating({seat: entry}))
            game = seated.sample(seeds)
            ais = registry_of(game).ais
            mod = ais[entry.ai].turn.mod if entry.ai in ais else entry.ai
            own = {f"{mod}.{key.removeprefix(f'{mod}.')}": it for key, it in entry.of_mod.items()}
            if own:
                seated.amend(settings=own).sample(seeds)
        wishes.setdefault(mod or "", []).append((entry, own, game))
    settings: dict[str, Any] = {}
    for mod, sharing in wishes.items():
        for key, value in (each for _, own, _ in sharing for each in own.items()):
            if any(own.get(key, game.settings[key].value) != value for _, own, game in sharing):
                raise ScenarioError(
                    f"{' and '.join(entry.name for entry, _, _ in sharing)} differ in {key}, but "
                    f"the mod {mod} has one set of settings for a whole game; enter each against "
                    f"another AI, or use compare --with-set"
                )
            settings[key] = value
    return settings
