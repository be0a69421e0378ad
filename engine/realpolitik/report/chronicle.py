"""A game's history, short enough to read, and its standings."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rich.text import Text

from realpolitik.game import Game
from realpolitik.game.sentences import counted, sentence
from realpolitik.report import terminal
from realpolitik.support.escaping import one_line
from realpolitik.world.events import LEAST_IMPORTANT, Event

#: A chronicle takes in further tiers of events while it stays within this many lines.
MOST_LINES = 60

# Kinds of event that the one before has already told.
_IMPLIED = ("following", "vassal")

_STYLES = {"war": "red", "fall": "bold red", "peace": "green", "treaty": "cyan", "threat": "yellow"}


def notable(game: Game, events: Iterable[Event]) -> list[Event]:
    """Wars and their ends always; the rest as far as there is room."""
    events = list(events)
    counts = Counter(event.type for event in events)
    declared = game.ruleset.events
    tiers: dict[int | None, list[str]] = defaultdict(list)
    for name in counts:
        tiers[declared[name].importance if name in declared else None].append(name)
    shown = {*tiers[1], *(name for name in tiers[None] if counts[name] <= MOST_LINES)}
    for importance in range(2, LEAST_IMPORTANT + 1):
        if sum(counts[name] for name in {*shown, *tiers[importance]}) > MOST_LINES:
            break
        shown.update(tiers[importance])
    # Where pacts are too many, keep those that matter most: the player's and the great powers'.
    great = {
        *sorted(game.lands, key=lambda land: -game.lands[land].score)[:5],
        game.scenario.player,
    }
    return [
        event
        for event in events
        if (event.type in shown and event.kind not in _IMPLIED)
        or (event.type == "pact_signed" and _is_between(event, great, game))
    ]


def _is_between(event: Event, great: set[str | None], game: Game) -> bool:
    parties = {event.land, event.other}
    return parties <= great or game.scenario.player in parties


def show_events(game: Game, events: Iterable[Event]) -> None:
    width = len(str(game.turn))
    styles = {name: _STYLES.get(it.tone or "", "") for name, it in game.ruleset.events.items()}
    lines = [
        Text.assemble(
            (f"Turn {event.turn:<{width}}  ", "dim"),
            (sentence(game, event), styles.get(event.type, "")),
        )
        for event in events
    ]
    if lines:
        terminal.say(Text("\n").join(lines))


def show_chronicle(game: Game, since: int = 0, everything: bool = False) -> None:
    """`since` is how many events to pass over."""
    events = game.events[since:]
    shown = events if everything else notable(game, events)
    show_events(game, shown)
    if not events:
        terminal.say("Nothing happens.")
    elif len(shown) < len(events):
        left_out = counted(len(events) - len(shown), "lesser event")
        terminal.say(f"({left_out} left out; --all shows them)", style="dim")


def show_standings(game: Game) -> None:
    living = [land for land in game.lands.values() if land.alive]
    living.sort(key=lambda land: (-land.score, -land.population))
    rows = [
        (land.name, land.score, len(land.provinces), land.population, land.army, land.gold)
        for land in living
    ]
    columns = ("Land", "Score", "Provinces", "Population", "Army", "Gold")
    terminal.table(columns, rows, title=f"Standings after turn {game.turn}")
    if fallen := [land.name for land in game.lands.values() if not land.alive]:
        terminal.say(one_line(f"Fallen: {', '.join(fallen)}."))
    if game.winner:
        terminal.say(one_line(f"{game.lands[game.winner].name} wins."), style="bold")
