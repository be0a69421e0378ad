"""A game's history, short enough to read, and its standings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rich.text import Text

from realpolitik.game import Game
from realpolitik.game.sentences import counted, sentence
from realpolitik.report import terminal
from realpolitik.rules.turn import ranking
from realpolitik.support.escaping import one_line
from realpolitik.world.events import LEAST_IMPORTANT, Event

#: A chronicle takes in further tiers of events while it stays within this many lines.
MOST_LINES = 60

# What another event has already told, or will: by type, and by kind.
_UNTOLD = ("war_widened", "hidden", "indemnity_paid")
_IMPLIED = ("following", "vassal", "vote", "returned")
_DEEDS = ("war_declared", "peace_made", "ultimatum_issued", "ultimatum_met", "ultimatum_withdrawn")
_OF_CAPITALS = ("capital_lost", "capital_freed", "land_overrun")

_STYLES = {"war": "red", "fall": "bold red", "peace": "green", "treaty": "cyan", "threat": "yellow"}


def notable(game: Game, events: Iterable[Event]) -> list[Event]:
    """Wars and their ends always; the rest as far as there is room."""
    events = _without_repeats(list(events))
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
        if event.type in shown or (event.type == "pact_signed" and _is_between(event, great, game))
    ]


def _without_repeats(events: list[Event]) -> list[Event]:
    """A peace tells its own terms, and a deed the plan that led to it."""
    peaces = {event.id for event in events if event.type == "peace_made"}
    deeds = {
        (event.turn, land)
        for event in events
        if event.type in _DEEDS
        for land in (event.land, event.other)
    }
    taken = {(event.turn, event.province) for event in events if event.type == "province_captured"}

    def is_news(event: Event) -> bool:
        if event.type in ("province_captured", "vassal_submitted") and event.cause in peaces:
            return False
        if event.type == "strategy_changed":
            return deeds.isdisjoint((event.turn - ago, event.land) for ago in (0, 1))
        if event.type == "goal_stated":
            return (event.turn, event.province) not in taken
        if event.type == "deal_made":
            return event.kind == "deal"
        return event.type not in _UNTOLD and event.kind not in _IMPLIED

    return list(filter(is_news, _without_detours(events)))


def _without_detours(events: list[Event]) -> Iterator[Event]:
    """A fall tells how a war of two lands went, and a capital is lost and freed only once."""
    wide_wars = {event.war for event in events if event.ally or event.kind == "following"}
    walkovers = {event.war for event in events if event.type == "land_destroyed"} - wide_wars
    overruns = {event.cause for event in events if event.type == "land_overrun"}
    latest = {(event.war, event.land): event for event in events if event.type in _OF_CAPITALS}
    told = set()
    for event in events:
        if event.type not in (*_OF_CAPITALS, "peace_made"):
            yield event
        elif event.war in walkovers:
            continue
        elif event.type == "peace_made":
            yield event
        elif event.type == "capital_freed":
            if ("capital_lost", event.war, event.land) in told and latest[
                event.war, event.land
            ] is event:
                yield event
        elif (key := (event.type, event.war, event.land)) not in told:
            told.add(key)
            if event.type == "land_overrun" or event.cause not in overruns:
                yield event


def _is_between(event: Event, great: set[str | None], game: Game) -> bool:
    parties = {event.land, event.other}
    return parties <= great or game.scenario.player in parties


def show_events(game: Game, events: Iterable[Event]) -> None:
    width = len(str(game.turn))
    styles = {
        name: _STYLES.get(declared.tone or "", "") for name, declared in game.ruleset.events.items()
    }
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
    living = [game.lands[land.id] for land in ranking(game.world) if land.alive]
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
