"""The commands that show the game as it stands."""

from collections import defaultdict
from collections.abc import Iterable

from realpolitik.cli.play import telling, words
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell, tell_all
from realpolitik.errors import ScenarioError
from realpolitik.game import briefing, descriptions, news
from realpolitik.game.agenda import Item
from realpolitik.game.descriptions import label
from realpolitik.game.prices import prices
from realpolitik.game.views import LandView, ProvinceView
from realpolitik.report import chronicle, terminal
from realpolitik.support import suggestions

_MOST_MARCHES = 8
_MOST_OF_A_SORT = 3
_NEVER_LEFT_OUT = ("decision", "ultimatum", "peace", "join_war")
_STYLES = {"decision": "bold", "ultimatum": "yellow", "crisis": "yellow", "offer": "cyan"}
_CHRONICLE_LINES = 20
# A table has room for so many. `look` at a province shows them all.
_MOST_FIELDS = 3


def status(session: Session) -> None:
    """Your land, and what awaits your answer."""
    game, sight, land = session.game, session.sight, session.land
    if game.over or not land.alive:
        ending = "the game is over" if game.over else f"{land.name} has fallen"
        tell(f"After turn {game.turn}, {ending}. You can still `undo`, look, or `quit`.", "bold")
        return
    horizon = f" of {game.horizon}" if game.turn < game.horizon else ""
    tell(f"{land.name}, turn {game.turn + 1}{horizon}", "bold")
    tell_all([*briefing.standing(sight, land), *briefing.bonds(sight, land)], indent="  ")
    for line in briefing.wars(sight, land, _MOST_OF_A_SORT):
        tell(f"  {line}", "red")
    moving = list(briefing.marches(sight, land))
    for march, line in moving[:_MOST_MARCHES]:
        tell(f"  {line}", "red" if land.relation(march.land) == "war" else "")
    if len(moving) > _MOST_MARCHES:
        tell(f"  and {len(moving) - _MOST_MARCHES} more: see `marches`", "dim")
    _show_waiting(session.seat.agenda())


def _show_waiting(items: list[Item]) -> None:
    """Offers of treaties pile up, and so do crises abroad. All else that waits is always shown."""
    piles: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        if item.sort in ("ultimatum", "crisis") or item.answers:
            kind = item.answers[0]["kind"] if item.sort == "offer" else item.sort
            piles[kind if kind not in _NEVER_LEFT_OUT else item.id].append(item)
    _show_items(item for pile in piles.values() for item in pile[:_MOST_OF_A_SORT])
    left_out = sum(len(pile[_MOST_OF_A_SORT:]) for pile in piles.values())
    if left_out:
        tell(f"  and {left_out} more: see `offers`", "dim")


def _show_items(items: Iterable[Item]) -> None:
    for item in items:
        tell(f"  {item.text}", _STYLES[item.sort] if item.answers else "")
        if item.answers:
            tell(f"      {' | '.join(map(briefing.as_typed, item.answers))}", "dim")


def offers(session: Session) -> None:
    """Decisions, ultimatums, crises abroad, offers and messages."""
    _show_items(items := session.seat.agenda())
    if not items:
        tell("No offer or ultimatum stands.")


def whole_briefing(session: Session) -> None:
    """All that you need for this turn, as a program or a language model is told it."""
    tell_all(session.seat.briefing().splitlines())


def wars(session: Session) -> None:
    """Every war, with its sides and its score, and your fronts."""
    sight, land = session.sight, session.land
    abroad = (war for war in sight.world.wars.values() if war not in land.wars())
    lines = [*briefing.wars(sight, land, None)]
    lines += (briefing.war_line(sight.world, war, war.leaders[0]) for war in abroad)
    tell_all(lines or ["Nobody is at war."])


def marches(session: Session) -> None:
    """Your marches, and those coming your way."""
    tell_all([line for _, line in briefing.marches(session.sight, session.land)] or ["None."])


def latest_events(session: Session, text: str) -> None:
    """The last N great events, or a land's own."""
    given, world = words.split(text), session.sight.world
    most = words.take_number(given, _CHRONICLE_LINES)
    named = words.take_lands(session.game, given, 0, 1, "chronicle [LAND] [N]")
    events = [
        event
        for event in session.seat.events
        if (telling.concerns(session, event, *named) if named else news.is_great(world, event))
    ]
    chronicle.show_events(session.game, events[max(0, len(events) - most) :])
    if not events:
        tell("Nothing yet.")


def _buildings(province: ProvinceView) -> str:
    built = sorted((name, level) for name, level in province.buildings.items() if level)
    return ", ".join(name if level == 1 else f"{name} x{level}" for name, level in built)


def _holder(session: Session, province: ProvinceView) -> str:
    if province.owner is None:
        return "sea" if province.sea else "undeveloped"
    relation = session.seat.lands[session.player].relations.get(province.owner)
    name: str = session.seat.lands[province.owner].name
    return name + (f" ({relation})" if relation else "")


def provinces(session: Session, owner: str | None = None) -> None:
    """Your provinces."""
    seat, world = session.seat, session.sight.world
    land = seat.lands[owner or session.player]
    fields = list(world.ruleset.province_fields.values())[:_MOST_FIELDS]
    holdings = ["units"] * world.ruleset.has_units + ["yields"] * bool(land.stocks)
    rows = [
        (
            label(province) + " *" * (province.id == land.capital),
            province.army,
            province.population,
            province.richness,
            _buildings(province),
            *(descriptions.present(getattr(province, name)) for name in holdings),
            *(descriptions.value_of(world, field, province.fields[field.name]) for field in fields),
        )
        for province in map(seat.provinces.__getitem__, land.provinces)
    ]
    columns = ["Province (* capital)", "Army", "People", "Richness", "Buildings"]
    columns += map(descriptions.spoken, (*holdings, *(field.name for field in fields)))
    terminal.table(columns, rows)
    for province in seat.provinces.values():
        if troops := province.guests.get(land.id):
            tell(f"{troops:,} troops stand with an ally in {label(province)}.")


def borders(session: Session) -> None:
    """Who stands across your borders."""
    seat, land = session.seat, session.seat.lands[session.player]
    own, beyond = set(land.provinces), [seat.provinces[key] for key in land.borders]
    rows = []
    for across in sorted(beyond, key=lambda across: (across.sea, across.owner or "", across.id)):
        ours = [seat.provinces[key] for key in sorted(own.intersection(seat.graph[across.id]))]
        ours.sort(key=lambda province: -province.army)
        facing = ", ".join(f"{province.name} {province.army:,}" for province in ours[:2])
        army = "fort, " * bool(across.buildings.get("fort")) + f"{across.army:,}"
        armies = ("", "") if across.sea else (army, facing)
        rows.append((label(across), _holder(session, across), *armies))
    terminal.table(("Across the border", "Held by", "Army ", "Ours beside it"), rows)


def _opinion(land: LandView, about: str) -> str:
    terms = land.opinions.get(about)
    return f"{sum(terms.values()):+}" if terms else ""


def lands(session: Session) -> None:
    """Every land, and how it stands with you."""
    living = [land for land in session.seat.lands.values() if land.alive]
    living.sort(key=lambda land: (-land.score, -land.population))
    relations = session.seat.lands[session.player].relations | {session.player: "you"}
    rows = [
        (
            label(land),
            relations.get(land.id, ""),
            _opinion(land, session.player),
            land.score,
            len(land.provinces),
            land.army,
            land.gold,
        )
        for land in living
    ]
    terminal.table(("Land", "With us", "Opinion ", "Score", "Provinces", "Army", "Gold"), rows)
    if session.sight.fog:
        tell("Other lands' troops and gold are estimates.", "dim")


def look(session: Session, text: str) -> None:
    """A land or a province, closely."""
    game, name = session.game, " ".join(words.split(text)) or session.player
    if land := words.find(game, "land", name):
        _look_at_land(session, land)
    if province := words.find(game, "province", name):
        _look_at_province(session, province)
    if not land and not province:
        known = [*game.lands, *game.provinces]
        raise ScenarioError(suggestions.unknown("land or province", name, known))


def _look_at_land(session: Session, key: str) -> None:
    land = session.seat.lands[key]
    if not land.alive:
        tell(f"{label(land)} has fallen.")
        return
    tell(label(land) + ("" if key == session.player else f", run by {land.ai}"), "bold")
    sight = session.sight
    piece = sight.world.land_by_id[key]
    lines = [*briefing.standing(sight, piece, in_full=True), *briefing.bonds(sight, piece, None)]
    tell_all(lines, indent="  ")
    if terms := land.opinions.get(session.player):
        reasons = ", ".join(f"{why.replace('_', ' ')} {value:+}" for why, value in terms.items())
        tell(f"  Its opinion of us is {_opinion(land, session.player)}: {reasons}")
    provinces(session, key)


def _look_at_province(session: Session, key: str) -> None:
    seat, province = session.seat, session.seat.provinces[key]
    tell(f"{label(province)}: {_holder(session, province)}", "bold")
    if not province.sea:
        facts = [
            f"{province.army:,} troops",
            f"{province.population:,} people",
            f"richness {province.richness}",
        ]
        facts += [
            f"{troops:,} of {seat.lands[land].name}" for land, troops in province.guests.items()
        ]
        tell(f"  {', '.join(filter(None, [*facts, _buildings(province)]))}")
    sight = session.sight
    coming = (briefing.march_line(sight, march) for march in sight.marches() if march.to.id == key)
    tell_all([*descriptions.lines(sight.world, province), *coming], indent="  ")
    rows = [
        (label(near), _holder(session, near), near.army, seat.graph[key][near.id]["turns"])
        for near in map(seat.provinces.__getitem__, province.borders)
    ]
    terminal.table(("Borders", "Held by", "Army", "Turns away"), rows)


def price_list(session: Session) -> None:
    """What things cost, and what they do."""
    listed = prices(session.sight.world, session.land)
    rows = [
        (price.order, price.gold, descriptions.present(price.goods), price.meaning)
        for price in listed
        if not price.research
    ]
    terminal.table(("Order", "Gold", "Goods" * any(row[2] for row in rows), ""), rows)
    tell("")
    learning = [(price.order, price.research, price.meaning) for price in listed if price.research]
    terminal.table(("Order", "Research", ""), learning)
