"""`help`. What it says of orders comes from the game's own declarations."""

from collections.abc import Iterable

from rich.text import Text

from realpolitik.cli.play import words
from realpolitik.cli.play.commands import COMMANDS
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell
from realpolitik.game import Game, descriptions
from realpolitik.report import terminal
from realpolitik.support import suggestions
from realpolitik.support.escaping import one_line
from realpolitik.world.ruleset import Building, Field, Order, Resource, TreatyType, Unit

Addition = TreatyType | Building | Field | Unit | Resource

SYNONYMS = {"?": "help", "exit": "quit", "q": "quit", "next": "end", "end_turn": "end"}
#: No mod takes these from the player. Its order of such a name is given as `order NAME`.
RESERVED = {*COMMANDS, *SYNONYMS, "help", "quit", "order"}

_TYPES = {
    "land": "a land, by name or id",
    "province": "a province, by name or id",
    "provinces": "provinces, with commas between",
    "goods": "amounts by resource, as in iron:5,grain:20",
    "integer": "a whole number, or max",
    "string": "text",
}


def topics(game: Game) -> list[str]:
    return sorted({*names(game), *(added.name for added in _additions(game))})


def names(game: Game) -> list[str]:
    """What a line can begin with."""
    return sorted({*COMMANDS, *game.ruleset.orders, "help", "quit"})


def _additions(game: Game) -> list[Addition]:
    ruleset = game.ruleset
    return [
        *(
            added
            for added in ruleset.mechanics()
            if isinstance(added, TreatyType | Building | Unit)
        ),
        *ruleset.resources.values(),
        *ruleset.land_fields.values(),
        *ruleset.province_fields.values(),
    ]


def _usage(added: Order | Addition) -> str:
    if isinstance(added, Order):
        return "order " * (added.name.casefold() in RESERVED) + words.usage(added)
    if isinstance(added, Field | Resource):
        return added.name
    if isinstance(added, Unit):
        return f"recruit PROVINCE TROOPS kind={added.name}"
    return f"{'build PROVINCE' if isinstance(added, Building) else 'offer OTHER'} {added.name}"


def list_all(game: Game) -> None:
    tell("Orders", "bold")
    orders = sorted(game.ruleset.orders.items())
    terminal.say(*(f"  {_usage(order)}" for _, order in orders if not order.mod))
    groups: dict[str, list[tuple[str, str]]] = {}
    for added in game.ruleset.mechanics():
        if isinstance(added, Order | TreatyType | Building | Unit):
            groups.setdefault(f"From {added.mod}", []).append((_usage(added), added.meaning))
    for command in COMMANDS.values():
        groups.setdefault(command.group, []).append((command.usage, command.meaning))
    groups["Keep"].append(("quit", "Leave. Every turn is saved as you go."))
    for group, rows in groups.items():
        tell(group, "bold")
        for usage, meaning in rows:
            summary = one_line(meaning.partition("\n")[0])
            terminal.say(Text.assemble(f"  {one_line(usage):<25} ", (summary, "dim")))
    tell("`help NAME` says more. Tab completes names.")


def explain(session: Session, typed: str) -> bool:
    """Tells of all that has this name. False if nothing has."""
    game = session.game
    name = suggestions.same_name(typed, topics(game))
    if command := COMMANDS.get(name or ""):
        _tell_about(command.usage, command.meaning)
    if order := game.ruleset.orders.get(name or ""):
        _tell_about(f"{_usage(order)} [reason=]", order.meaning)
        for parameter, kind in (order.arguments | order.terms).items():
            meaning = ", ".join(words.choices(game, order, parameter)) or _TYPES.get(kind, kind)
            shown = parameter.upper() if parameter in order.arguments else f"{parameter}="
            tell(f"  {shown:<12} {meaning}")
    for added in _additions(game):
        if added.name == name:
            _tell_about(_usage(added), *_details(session, added))
    if typed in ("help", "quit", "orders"):
        list_all(game)
        return True
    return name is not None


def _details(session: Session, added: Addition) -> Iterable[str]:
    known = session.land.technologies
    if isinstance(added, TreatyType):
        return descriptions.about_treaty(added), f"`end_treaty OTHER {added.name}` ends it."
    if isinstance(added, Building):
        return f"{added.cost:,} gold", descriptions.about_building(added, known)
    if isinstance(added, Unit):
        return added.meaning, descriptions.about_unit(session.game.ruleset, added, known)
    if isinstance(added, Resource):
        return added.meaning, descriptions.about_resource(added)
    return added.meaning, f"A field of the mod {added.mod}, which `look` shows."


def _tell_about(heading: str, *texts: str) -> None:
    tell(heading, "bold")
    for text in filter(None, texts):
        for paragraph in text.split("\n\n"):
            tell(paragraph.replace("\n", " "))
