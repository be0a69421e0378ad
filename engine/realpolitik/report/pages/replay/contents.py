"""What the page is given. `assets/replay/history.js` and `geography.js` read it.

Lands, provinces and words are numbered from 1, and 0 stands for none. Like values are kept
together and as differences, which is what makes a long game compress well.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from realpolitik.game import Game
from realpolitik.lab.explain.decisions import decisions
from realpolitik.report import chronicle
from realpolitik.report.pages.replay import colours, details, drawing
from realpolitik.report.pages.replay.figures import Figures
from realpolitik.report.pages.replay.motives import motives
from realpolitik.report.pages.replay.recording import Recording
from realpolitik.report.pages.replay.war_stories import war_stories
from realpolitik.rules.knowledge import hides_pieces, knowers
from realpolitik.support.escaping import one_line
from realpolitik.world.events import Event

_OF_LANDS = (
    *("names", "ais", "alive", "provinces", "population"),
    *("capital", "overlord", "weariness", "reputation"),
)
_OF_PROVINCES = ("owner", "occupiedFrom", "terrain")
_OF_SEVERAL = ("relations", "opinions", "bonds", "claims", "buildings")
_DETAILS = ("treaties", "landDetails", "landAmounts", "provinceDetails", "provinceAmounts")


def contents(*recordings: Recording) -> dict[str, Any]:
    """All that a file holds, for which each game is played once more to gather its motives."""
    data = histories(*recordings)
    for recording, history in zip(recordings, data["histories"], strict=True):
        game = recording.game
        found = decisions(game) if recording.held < recording.frames - 1 else ()
        history["motives"] = {event.id: motives(game, decision) for event, decision in found}
        history["why"] = _why_command(game)
    return data | {"map": drawing.draw(recordings[0].game)}


def histories(*recordings: Recording) -> dict[str, Any]:
    """Of one history, or of several that share their map and their lands' numbers."""
    first, game = recordings[0], recordings[0].game
    ids = [land for land in first.land_numbers if land]
    painted = colours.paint(*(recording.game for recording in recordings))
    return {
        "name": one_line(game.scenario.name),
        "seed": str(game.seed),
        "start": first.start,
        "lands": [{"id": land, "colour": painted.get(land)} for land in ids],
        "provinces": [
            {"id": province.id, "name": one_line(province.name), "sea": province.sea}
            for province in game.world.provinces
        ],
        "histories": [_history(recording, len(ids)) for recording in recordings],
    }


def _history(recording: Recording, land_count: int) -> dict[str, Any]:
    game, lands, tracks = recording.game, recording.land_numbers, recording.tracks
    events, wars = _events(recording), war_stories(recording)
    return {
        "frames": recording.frames,
        "held": recording.held,
        "whyHeld": one_line(recording.why_held),
        "player": lands[game.scenario.player],
        "winner": lands[game.winner],
        "wars": wars,
        "votes": _votes(recording),
        "views": list(details.views(game.world)),
        "landTracks": {name: tracks[name].column(land_count) for name in _OF_LANDS},
        "provinceTracks": {
            name: tracks[name].column(len(game.provinces)) for name in _OF_PROVINCES
        },
        **{name: tracks[name].rows() for name in _OF_SEVERAL},
        "hasSecrets": hides_pieces(game.world),
        "figures": {
            lands[viewer]: _figures(recording, figures, land_count)
            for viewer, figures in recording.figures.items()
        },
        "events": events,
        "eventTypes": {
            recording.words[name]: {"importance": declared.importance, "tone": declared.tone}
            for name, declared in game.ruleset.events.items()
            if name in recording.words
        },
        "words": [one_line(word or "") for word in recording.words],
    }


def _figures(recording: Recording, figures: Figures, land_count: int) -> dict[str, Any]:
    tracks = figures.tracks
    return {
        "ofLands": {name: tracks[name].column(land_count) for name in ("gold", "army", "score")},
        "garrisons": tracks["garrison"].column(len(recording.game.provinces)),
        **{name: tracks[name].rows() for name in _DETAILS},
        "marches": {frame: _march_columns(rows) for frame, rows in figures.marches.items() if rows},
        "sentences": figures.sentences,
    }


def _votes(recording: Recording) -> dict[int, list[tuple[str, int, list[int]]]]:
    """By the event that ends it: each option's label, its weight, and the lands that chose it."""
    votes: dict[int, list[tuple[str, int, list[int]]]] = {}
    ballots: dict[str, list[Event]] = defaultdict(list)
    for event, _ in recording.told:
        if (event.type, event.kind) == ("decision_made", "vote"):
            ballots[event.option].append(event)
        elif event.type == "vote_ended":
            votes[event.id] = [
                (
                    one_line(ballots[option][0].answer if ballots[option] else option),
                    weight,
                    [recording.land_numbers[ballot.land] for ballot in ballots[option]],
                )
                for option, weight in event.tally.items()
            ]
            ballots.clear()
    return votes


def _why_command(game: Game) -> str | None:
    """Up to its land and turn. A game that was set up or steered from Python may have none."""
    command = game.simulation.beginning()[0].command("why", "--seed", str(game.seed))
    return command and one_line(command)


def _steps(values: Iterable[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise((0, *values))]


def _march_columns(rows: list[tuple[int, ...]]) -> list[list[int]]:
    lands, starts, steps, ends, troops = zip(*rows, strict=True)
    beyond = [0 if end == step else end for step, end in zip(steps, ends, strict=True)]
    return [_steps(lands), _steps(starts), list(steps), beyond, list(troops)]


def _events(recording: Recording) -> dict[str, Any]:
    game, lands, words = recording.game, recording.land_numbers, recording.words
    events = [event for event, _ in recording.told]
    private = ((event.id, knowers(game.world, event)) for event in events)
    return {
        "frame": _steps(max(0, event.turn - recording.start) for event in events),
        "type": [words[event.type] for event in events],
        "kind": [words[event.kind] for event in events],
        "land": [lands[event.land] for event in events],
        "other": [lands[event.other] for event in events],
        "third": [lands[_third_party(game, event)] for event in events],
        "province": [recording.province_numbers[event.province] for event in events],
        "cause": [event.id - event.cause if event.cause else 0 for event in events],
        "text": [text for _, text in recording.told],
        "notable": _steps(event.id for event in chronicle.notable(game, events)),
        "knowers": {id: [lands[land] for land in few] for id, few in private if few is not None},
    }


def _third_party(game: Game, event: Event) -> str | None:
    """The ally who called, the enemy named, or the like."""
    if declared := event.further and game.ruleset.events.get(event.type):
        for name, value in (event.further or {}).items():
            # The field may have had another type when the event was recorded.
            is_land = declared.fields.get(name) == "land" and str(value) in game.world.land_by_id
            if is_land and value not in (event.land, event.other):
                return str(value)
    return None
