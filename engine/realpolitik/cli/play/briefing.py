"""What the player is told between turns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rich.text import Text

from realpolitik.cli.play import mechanics
from realpolitik.cli.play.session import Session
from realpolitik.game import Game
from realpolitik.game.sentences import counted, sentence
from realpolitik.report import chronicle, terminal
from realpolitik.support.escaping import one_line
from realpolitik.world.events import Event
from realpolitik.world.snapshot import MarchRecord, OfferRecord, UltimatumRecord

_MOST_MARCHES = 8
_MOST_LETTERS = 3
_MOST_FOREIGN_NEWS = 12
_WORLD_NEWS = (
    *("war_declared", "peace_made", "land_destroyed", "alliance_formed"),
    *("pact_broken", "vassal_submitted", "vassal_freed", "land_founded"),
)
# The least importance at which a mod's event is news abroad.
_GREAT = 3
# An AI's plan is its own secret, until the player asks `why`.
_SECRET = "strategy_changed"
_RELATIONS = {"war": "At war with", "alliance": "Allied with"}


def tell(line: str, style: str = "") -> None:
    """A long line is folded between words, and keeps its indent."""
    out, text = terminal.console(), one_line(line)
    indent = " " * (len(text) - len(text.lstrip(" ")))
    for part in Text(text.lstrip(" ")).wrap(out, max(20, out.width - len(indent))):
        out.print(indent + part.plain.rstrip(), style=style, soft_wrap=True)


def tell_command(words_before: str, *command: str) -> None:
    """Never folded, so that it can be copied."""
    terminal.say(one_line(f"{words_before} {typed('realpolitik', *command)}"))


def typed(*words: str) -> str:
    return " ".join(f'"{word}"' if " " in word else word for word in words)


def _world_news(game: Game) -> set[str]:
    """The types of event that are told wherever they happen."""
    events = game.ruleset.events
    told = (it for it in events if events[it].mod and events[it].text)
    return {*_WORLD_NEWS, *(it for it in told if (events[it].importance or 1) <= _GREAT)}


def show_news(session: Session, events: Iterable[Event]) -> None:
    """All that concerns the player's land, and the latest of the great events elsewhere."""
    # The status tells of these, with the ways to answer them.
    waiting = {it.id for it in _letters(session) if it.other == session.player}
    known = [it for it in events if it.type != _SECRET and it.id not in waiting]
    known = [it for it in known if (it.type, it.other) != ("offer_lapsed", session.player)]
    great = _world_news(session.game)
    foreign = [it for it in known if it.type in great and not session.concerns_us(it)]
    # However much a mod has to tell, it crowds out no war.
    foreign.sort(key=lambda event: event.type in _WORLD_NEWS)
    shown = [*filter(session.concerns_us, known), *foreign[-_MOST_FOREIGN_NEWS:]]
    chronicle.show_events(session.game, sorted(shown, key=lambda event: event.id))
    if (more := len(foreign) - _MOST_FOREIGN_NEWS) > 0:
        tell(f"(and {counted(more, 'more event')} abroad: see `chronicle`)", "dim")


def show_chronicle(session: Session, land: str | None, most: int) -> None:
    great = _world_news(session.game)
    events = [
        it
        for it in session.game.events
        if (land in (it.land, it.other) if land else it.type in great) and it.type != _SECRET
    ]
    chronicle.show_events(session.game, events[max(0, len(events) - most) :])
    if not events:
        tell("Nothing yet.")


def show_status(session: Session) -> None:
    game, land = session.game, session.land
    if game.over or not land.alive:
        ending = f"{land.name} rules alone" if land.alive else f"{land.name} has fallen"
        tell(
            f"After turn {game.turn}, {ending}. You can still `undo`, ask `why`, or `quit`.", "bold"
        )
        return
    horizon = f" of {game.horizon}" if game.turn < game.horizon else ""
    tell(f"{land.name}, turn {game.turn + 1}{horizon}", "bold")
    show_land(game, land.id)
    _show_marches(session)
    _show_waiting(session)


def show_land(game: Game, key: str) -> None:
    land = game.lands[key]
    living = [it for it in game.lands.values() if it.alive]
    rank = 1 + sum((it.score, it.population) > (land.score, land.population) for it in living)
    tell(
        f"  {land.gold:,} gold ({land.income - land.upkeep:+,} a turn), {land.army:,} troops, "
        f"{counted(len(land.provinces), 'province')}, score {land.score:,} "
        f"(place {rank} of {len(living)})"
    )
    has_lab = any(game.provinces[it].buildings.get("lab") for it in land.provinces)
    learning = [
        land.researching and f"Researching {land.researching}{'' if has_lab else ', with no lab'}",
        land.technologies and f"Knows {', '.join(land.technologies)}",
        land.institution and f"Institution: {land.institution}",
    ]
    if any(learning):
        tell(f"  {'. '.join(str(part) for part in learning if part)}")
    for state, partners in _treaties(game, key).items():
        heading = _RELATIONS.get(state, f"{mechanics.spoken(state)} with")
        tell(f"  {heading} {', '.join(partners)}", "red" if state == "war" else "")
    for line in (*_bonds(game, key), *mechanics.lines(game, land)):
        tell(f"  {line}")


def _bonds(game: Game, key: str) -> Iterator[str]:
    land, everyone = game.lands[key], game.lands.values()
    for war in game.wars:
        if key in (*war.attackers, *war.defenders):
            score = war.score if key in war.attackers else -war.score
            goal = game.provinces[war.province].name if war.province else war.goal
            parties = f"{game.lands[war.attacker].name} on {game.lands[war.defender].name}"
            yield f"The war of {parties}, for {goal}: score {score:+} for {land.name}"
    bonds = {
        "Vassal of": [land.overlord] if land.overlord else [],
        "Overlord of": [it.id for it in everyone if it.overlord == key],
        "Guaranteed by": land.guarantors,
        "Guarantees": [it.id for it in everyone if key in it.guarantors],
        "Faces a coalition of": land.coalition,
        "In a coalition against": [it.id for it in everyone if key in it.coalition],
    }
    for words, others in bonds.items():
        if others:
            yield f"{words} {', '.join(game.lands[it].name for it in others)}"
    if land.reputation or land.weariness:
        yield f"Reputation {land.reputation:+}, weariness {land.weariness}"


def _treaties(game: Game, land: str) -> dict[str, list[str]]:
    progress = game.blueprint().progress
    found = defaultdict(list)
    relations = [(str(it.state), it) for it in (progress.world.relations if progress else ())]
    for kind, it in (*relations, *((it.kind, it) for it in game.lands[land].treaties)):
        if land in (it.land, it.other):
            name = game.lands[it.other if it.land == land else it.land].name
            found[kind].append(name + mechanics.until(it.ends))
    return dict(sorted(found.items(), key=lambda entry: (entry[0] != "war", entry[0])))


def march_lines(
    game: Game, lands: Iterable[str], places: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Marches by any of the lands or to any of the provinces: whose each is, and a sentence."""
    lands, places = set(lands), set(places)
    for it in sorted(game.marches, key=lambda march: march.arrival):
        if it.land in lands or it.to in places:
            yield it.land, march_line(game, it)


def march_line(game: Game, march: MarchRecord) -> str:
    whose, to = game.lands[march.land].name, game.provinces[march.to].name
    when = "this turn" if march.arrival == game.turn + 1 else f"in turn {march.arrival}"
    troops = mechanics.present(march.units) or f"{march.troops:,} troops"
    return f"{troops} of {whose} reach {to} {when}"


def _show_marches(session: Session) -> None:
    lines = list(march_lines(session.game, [session.player], session.land.provinces))
    lines.sort(key=lambda line: line[0] == session.player)
    for land, line in lines[:_MOST_MARCHES]:
        tell(f"  {line}", "red" if session.land.relations.get(land) == "war" else "")
    if len(lines) > _MOST_MARCHES:
        tell(f"  and {len(lines) - _MOST_MARCHES} more: see `marches`", "dim")


def _letters(session: Session) -> list[UltimatumRecord | OfferRecord]:
    """Those to us and from us, the most pressing first."""
    letters: list[UltimatumRecord | OfferRecord] = [*session.game.ultimatums]
    letters += sorted(session.game.offers, key=lambda it: (it.kind == "pact", -it.id))
    return [it for it in letters if session.player in (it.land, it.other)]


def _show_letter(session: Session, letter: UltimatumRecord | OfferRecord) -> None:
    told = sentence(session.game, session.game.events[letter.id - 1])
    if isinstance(letter, UltimatumRecord):
        style = "yellow"
        answers = [typed("comply", letter.land), typed("refuse", letter.land, "ultimatum")]
    else:
        told += f" It stands to turn {letter.deadline}."
        style = "cyan"
        # One land may be calling on us against several.
        which = [f"enemy={letter.enemy}"] if letter.enemy else []
        answers = [typed(verb, letter.land, letter.kind, *which) for verb in ("accept", "refuse")]
        treaty = session.game.ruleset.treaties[letter.kind]
        if treaty.is_lasting:
            told += f" ({mechanics.about_treaty(treaty)})"
    tell(f"  {told}", style if letter.other == session.player else "")
    if letter.other == session.player:
        tell(f"      {' | '.join(answers)}", "dim")


def _show_waiting(session: Session) -> None:
    waiting = [it for it in _letters(session) if it.other == session.player]
    # Offers of pacts pile up. Whatever else is waiting is always shown.
    shown = max(_MOST_LETTERS, sum(it.kind != "pact" for it in waiting))
    for letter in waiting[:shown]:
        _show_letter(session, letter)
    if waiting[shown:]:
        tell(f"  and {counted(len(waiting) - shown, 'older offer')}: see `offers`", "dim")


def show_letters(session: Session) -> None:
    for letter in _letters(session):
        _show_letter(session, letter)
    if not _letters(session):
        tell("No offer or ultimatum stands.")
