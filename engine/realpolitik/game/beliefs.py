"""A game that is made of what one land knows, and of nothing else: a seat's fork."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Unpack

from msgspec.structs import replace as amended

from realpolitik.files.assignments import Assignment, leaves
from realpolitik.files.save import Progress
from realpolitik.files.schema import Scenario
from realpolitik.game.blueprint import Blueprint, Options
from realpolitik.game.simulation import Simulation
from realpolitik.rules.knowledge import Sight, public_fields
from realpolitik.scripting.bridge.runtime import c_locale
from realpolitik.world import dice, snapshot
from realpolitik.world.events import Event
from realpolitik.world.pieces import Land, Province, War

#: The settings that say what a land may not know.
_TELLING = re.compile(r"seed|(lands|provinces)\..+\.(gold|army|(units|fields|memory)(\..+)?)")


@dataclass(frozen=True)
class _WithOtherDice(Blueprint):
    """Whatever seed it is given, it takes another, so that guessing the true one gains nothing."""

    def amend(self, **options: Unpack[Options]) -> Blueprint:
        seed = options.get("seed")
        if type(seed) is int and 0 <= seed < 2**63:
            options["seed"] = dice.mix(seed ^ dice.key("a seat's fork")) >> 1
        return super().amend(**options)


def believed_game(simulation: Simulation, sight: Sight, restarts_ais: bool = True) -> Blueprint:
    """Other lands remember nothing in it, nothing is scripted, and it has no past to replay."""
    source, events = simulation.source, _history(sight)
    with c_locale():
        stored = simulation.scripts.stored.capture(sight.viewer)
    ais = {
        land.id: land.ai for land in sight.world.lands if land is sight.viewer or not restarts_ais
    }
    delivered = min(simulation.scripts.delivered, len(events))
    resolution = replace(
        simulation.resolution,
        scenario=known_scenario(simulation.scenario, sight),
        assignments=list(_harmless(simulation.resolution.assignments)),
    )
    chapters = tuple(
        amended(chapter, seed=None, settings=_harmless(chapter.settings))
        for chapter in source.chapters
    )
    return _WithOtherDice(
        scenario=known_scenario(source.scenario, sight),
        origins=source.origins,
        mods=source.mods,
        limits=source.limits,
        chapters=chapters,
        progress=Progress(0, delivered, ais, _snapshot(sight), stored),
        events=events,
        chapters_begun=len(chapters),
        chapters_saved=source.chapters_saved,
        break_with_past="are not known to this land",
        resolved=[resolution],
    ).amend(seed=simulation.turn)


def known_scenario(scenario: Scenario, sight: Sight) -> Scenario:
    """Without its seed, its script, and what it tells of other lands' secrets."""
    assert sight.viewer
    own, ruleset = sight.viewer.id, sight.world.ruleset
    # The keys that come from `State` declarations are unknown to the type checker.
    specs: Any = scenario
    lands = {
        id: amended(
            land,
            memory={},
            gold=0 if sight.fog else land.gold,
            fields=public_fields(land.fields, ruleset.land_fields),
        )
        for id, land in specs.lands.items()
        if id != own
    }
    unseen = {"army": 0, "units": {}} if sight.fog else {}
    provinces = {
        id: amended(spec, fields=public_fields(spec.fields, ruleset.province_fields), **unseen)
        for id, spec in specs.provinces.items()
        if spec.owner != own and (unseen or spec.fields)
    }
    return amended(
        scenario,
        seed=0,
        set={key: value for key, value in leaves(scenario.set) if not _TELLING.fullmatch(key)},
        lands=scenario.lands | lands,
        provinces=scenario.provinces | provinces,
        orders=(),
        edits=(),
        expect=(),
    )


def _harmless(settings: Iterable[Assignment]) -> tuple[Assignment, ...]:
    return tuple(setting for setting in settings if not _TELLING.fullmatch(setting.key))


def _history(sight: Sight) -> tuple[Event, ...]:
    """An event's id is its place, so a blank stands for each that the land does not know."""
    history: list[Event] = []
    for event in sight.events():
        history += (Event(id, event.turn, "hidden") for id in range(len(history) + 1, event.id))
        history.append(event)
    return tuple(history)


def _snapshot(sight: Sight) -> snapshot.Snapshot:
    world, viewer, marches = sight.world, sight.viewer, sight.marches()
    assert viewer
    believed = replace(
        world,
        lands=[_land(sight, land) for land in world.lands],
        provinces=[_province(sight, province) for province in world.provinces],
        marches=marches,
        marches_begun=max((march.id for march in marches), default=0),
        offers={key: offer for key, offer in world.offers.items() if sight.is_party(*key[:2])},
        cooldowns={key: ends for key, ends in world.cooldowns.items() if sight.is_party(*key[:2])},
        treaties=list(filter(sight.knows_treaty, world.treaties)),
        ultimatums={(demand.land, demand.other): demand for demand in sight.ultimatums()},
        decisions=[
            amended(
                asked,
                answers={id: answer for id, answer in asked.answers.items() if id == viewer.id},
            )
            for asked in world.decisions
        ],
        wars={id: _war(sight, war) for id, war in world.wars.items()},
        acts=0,
    )
    return snapshot.capture(believed)


def _land(sight: Sight, land: Land) -> Land:
    spied = {spy: ends for spy, ends in land.revealed.items() if spy is sight.viewer}
    if land is sight.viewer:
        return replace(land, revealed={})
    return replace(sight.land(land), plan=None, wrapped=[], revealed=spied)


def _province(sight: Sight, province: Province) -> Province:
    seen = sight.province(province)
    return replace(seen, raised=0) if seen.raised and not sight.watches(province) else seen


def _war(sight: Sight, war: War) -> War:
    """Under fog, the troops with which its leaders began are reckoned from those they have left."""
    leaders = (war.attacker, war.defender)
    troops = sum(sight.army(land) + war.losses.get(land, 0) for land in leaders)
    return replace(war, troops=troops) if sight.fog else war
