"""What the page is given. `assets/replay/history.js` and `geography.js` read it.

Lands, provinces and words are numbered from 1, and 0 stands for none. Like values are kept
together and as differences, which is what makes a long game compress well.
"""

from collections.abc import Iterable
from itertools import chain, pairwise, repeat
from typing import Any

from realpolitik.game import Game
from realpolitik.report import chronicle
from realpolitik.report.pages.replay import colours, details, drawing
from realpolitik.report.pages.replay.motives import motives
from realpolitik.report.pages.replay.recording import Recording, Tracks
from realpolitik.report.pages.replay.war_stories import war_stories
from realpolitik.report.sentences import sentence
from realpolitik.support.escaping import one_line
from realpolitik.world.events import Event


def contents(*recordings: Recording) -> dict[str, Any]:
    """Of one history, or of several that share their map and their lands' numbers."""
    game = recordings[0].game
    ids = [it for it in recordings[0].land_numbers if it]
    painted = colours.paint(*(recording.game for recording in recordings))
    return {
        "name": one_line(game.scenario.name),
        "seed": str(game.seed),
        "start": recordings[0].start,
        "lands": [{"id": key, "colour": painted[key]} for key in ids],
        "provinces": [
            {"id": key, "name": one_line(it.name), "sea": it.sea}
            for key, it in game.provinces.items()
        ],
        "map": drawing.draw(game),
        "histories": [_history(it, ids) for it in recordings],
    }


def _history(recording: Recording, ids: list[str]) -> dict[str, Any]:
    game, lands = recording.game, recording.land_numbers
    ruleset = game.ruleset
    events = _events(recording)
    return {
        "frames": len(recording.marches),
        "player": lands[game.scenario.player],
        "winner": lands[game.winner],
        "why": _why_command(game),
        "wars": war_stories(recording),
        "motives": motives(game, lands, recording.words),
        "claims": _by_key(recording.claims),
        "views": list(details.views(game.world)),
        "landTracks": _by_figure(recording.lands, ids),
        "provinceTracks": _by_figure(recording.provinces, game.provinces),
        "relations": _by_pair(recording, recording.relations),
        "opinions": _by_pair(recording, recording.opinions),
        "bonds": _by_pair(recording, recording.bonds),
        "treaties": _by_pair(recording, recording.treaties),
        "landDetails": _by_key(recording.land_details),
        "provinceDetails": _by_key(recording.province_details),
        "landAmounts": _by_key(recording.land_amounts),
        "provinceAmounts": _by_key(recording.province_amounts),
        "marches": [_march_columns(rows) for rows in recording.marches],
        "events": events,
        "eventTypes": [
            (recording.words[name], it.importance, it.tone)
            for name, it in ruleset.events.items()
            if name in recording.words
        ],
        "words": [one_line(word or "") for word in recording.words],
    }


def _why_command(game: Game) -> str | None:
    """Up to its land and turn. A game that was set up or steered from Python may have none."""
    command = game.simulation.beginning()[0].command("why", "--seed", str(game.seed))
    return command and one_line(command)


def _by_figure(figures: dict[str, Tracks[str]], keys: Iterable[str]) -> dict[str, list[list[int]]]:
    return {name: [it.changes.get(key, []) for key in keys] for name, it in figures.items()}


def _by_pair(recording: Recording, tracks: Tracks[Any]) -> list[tuple[Any, ...]]:
    """Each key is two lands, and for some tracks a word."""
    lands = recording.land_numbers
    return [
        (lands[one], lands[other], *word, changes)
        for (one, other, *word), changes in sorted(tracks.changes.items())
    ]


def _by_key(tracks: Tracks[Any]) -> list[tuple[Any, ...]]:
    return [(*key, changes) for key, changes in sorted(tracks.changes.items())]


def _steps(values: Iterable[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise((0, *values))]


def _march_columns(rows: list[tuple[int, ...]]) -> list[list[int]]:
    lands, starts, steps, ends, troops = zip(*rows, strict=True) if rows else [()] * 5
    beyond = [0 if end == step else end for step, end in zip(steps, ends, strict=True)]
    return [_steps(lands), _steps(starts), list(steps), beyond, list(troops)]


def _events(recording: Recording) -> dict[str, list[Any]]:
    game, lands, words = recording.game, recording.land_numbers, recording.words
    # A save may hold orders for the coming turn, which has no frame.
    events = [it for it in game.events if it.turn <= game.turn]
    return {
        "frame": _steps(max(0, it.turn - recording.start) for it in events),
        "type": [words[it.type] for it in events],
        "kind": [words[it.kind] for it in events],
        "land": [lands[it.land] for it in events],
        "other": [lands[it.other] for it in events],
        "third": [lands[_third_party(recording, it)] for it in events],
        "province": [recording.province_numbers[it.province] for it in events],
        "cause": [it.id - it.cause if it.cause else 0 for it in events],
        "text": [
            told[1] if told and told[0] == it else sentence(game, it)
            for it, told in zip(events, chain(recording.told, repeat(None)), strict=False)
        ],
        "notable": _steps(it.id for it in chronicle.notable(game, events)),
    }


def _third_party(recording: Recording, event: Event) -> str | None:
    """The ally who called, the enemy named, or the like."""
    if declared := event.further and recording.game.ruleset.events.get(event.type):
        for name, value in (event.further or {}).items():
            # The field may have had another type when the event was recorded.
            is_land = declared.fields.get(name) == "land" and str(value) in recording.game.lands
            if is_land and value not in (event.land, event.other):
                return str(value)
    return None
