"""Mods' decisions: declaring them, and putting them. Each public method is a host function."""

import weakref
from collections.abc import Mapping
from typing import Any

from realpolitik.rules import decisions
from realpolitik.rules.edits.keys import Keys, Turns
from realpolitik.scripting.bridge.runtime import Mistake, as_lists
from realpolitik.scripting.host import Host
from realpolitik.scripting.mods.registry import (
    Callback,
    Described,
    check_name,
    names_in_text,
    read_definition,
)
from realpolitik.support import suggestions
from realpolitik.world.decisions import Decision, DecisionType, Option
from realpolitik.world.pieces import Land, display_name
from realpolitik.world.state import World


class _Option(Keys, frozen=True):
    id: str
    label: str = ""


class _Decision(Described, frozen=True, kw_only=True):
    options: tuple[_Option, ...]
    text: str = ""
    turns: Turns = 3
    default: str | None = None


def _matter(decision: Decision, /, **more: Any) -> dict[str, Any]:
    return as_lists({"about": decision.about, "types": decision.types, **more})  # type: ignore[no-any-return]


def _in_words(world: World, value: Any, kind: Any) -> str:
    if isinstance(value, list):
        *others, last = (_in_words(world, *each) for each in zip(value, kind, strict=True))
        return f"{', '.join(others)} and {last}" if others else last
    if kind in ("land", "province"):
        return str(world.ids()[kind][value].name)
    if type(value) in (int, float):
        return f"{value:,}" if type(value) is int else f"{value:g}"
    return str(value or "none")


def _worded(world: World, text: str, about: Mapping[str, Any], types: Mapping[str, Any]) -> str:
    names = names_in_text("decision", text)
    for name in names:
        if name not in about:
            raise Mistake(
                f"the decision's text names {{{name}}}, and world.ask was given no '{name}'"
                f"{suggestions.hint(name, about)}"
            )
    return text.format_map({name: _in_words(world, about[name], types[name]) for name in names})


class Decisions:
    def __init__(self, scripts: Host) -> None:
        # Weak, so that a dropped game frees its Lua state at once.
        self._scripts: Host = weakref.proxy(scripts)
        self._world = scripts.world
        scripts.runtime.offer(2000, self.add_decision, self.ask, takes_tables=True)
        scripts.runtime.offer(1000, self.decisions)

    def add_decision(
        self, mod: str, place: str, name: str, given: Any, jobs: dict[str, int]
    ) -> dict[str, Any]:
        """`jobs` are the callbacks of its functions. Gives its options' labels, and its default."""
        check_name("decision", name)
        keys, scripts = read_definition(f"decision {name}", given, _Decision), self._scripts
        labels: dict[str, str] = {}
        for option in keys.options:
            check_name("option", option.id, labels)
            labels[option.id] = option.label or option.id.replace("_", " ").capitalize()
        default = keys.options[-1].id if keys.default is None else keys.default
        if default not in labels:
            raise Mistake(
                f"decision {name}: default: {suggestions.unknown('option', default, labels)}"
            )
        for text in (keys.text, *labels.values()):
            names_in_text("decision", text)

        def run(job: str, doing: str, land: Land | None, decision: Decision, **more: Any) -> Any:
            callback = Callback(jobs[job], mod, place, doing)
            return scripts.ask(callback, land, _matter(decision, **more))

        def refusal(land: Land, decision: Decision, option: str) -> str | None:
            doing = f"asking whether {{land}} may answer {name} with {option}"
            return run("allowed", doing, land, decision, option=option) or None

        def act(land: Land, decision: Decision, option: str, event: int) -> None:
            doing = f"{{land}} was answering {name} with {option}"
            run("act", doing, land, decision, option=option, event=event)

        def weight(land: Land, decision: Decision) -> float:
            return float(run("weight", f"weighing {{land}}'s vote on {name}", land, decision))

        def resolve(decision: Decision, option: str, tally: dict[str, float], event: int) -> None:
            outcome = {"option": option, "tally": tally, "event": event}
            run("resolve", f"resolving {name}", None, decision, **outcome)

        options = tuple(Option(*pair) for pair in labels.items())
        terms = (keys.text or f"{display_name(name, None)}?", keys.turns, default, options)
        code = (refusal, act, weight, resolve)
        declared = DecisionType(name, keys.description, *terms, *code, mod=mod, place=place)
        scripts.registry.claim("decisions", declared)
        return {"labels": labels, "default": default}

    def ask(
        self, ids: list[str], is_vote: bool, name: str, about: dict[str, Any], types: dict[str, Any]
    ) -> None:
        world = self._world
        declared, lands = world.ruleset.decisions[name], [world.land_by_id[id] for id in ids]
        cause = about.get("cause")
        if cause is not None and not (type(cause) is int and 1 <= cause <= len(world.events)):
            raise Mistake(f"cause must be the id of an earlier event, not {cause!r}")
        named = ({"land": ids} | about, {"land": ["land"] * len(ids)} | types)
        text = _worded(world, declared.text, *named)
        labels = {
            id: _worded(world, label, *named) for id, label in declared.options if "{" in label
        }
        is_fallen = types.get("other") == "land" and not world.land_by_id[about["other"]].alive
        deadline = world.turn + declared.turns
        matter = (is_vote, is_fallen, about, types, labels)
        decisions.put(world, lands, Decision(0, name, text, deadline, (), *matter))
        self._scripts.mirror.update()

    def decisions(self, index: int) -> list[dict[str, Any]] | None:
        """Those that wait for the land."""
        found = decisions.unanswered(self._world, self._world.land_by_index[index])
        return [
            _matter(asked, id=event, decision=asked.name, text=asked.text)
            | {"deadline": asked.deadline, "is_vote": asked.is_vote, "labels": asked.labels}
            for asked, _, event in found
        ] or None
