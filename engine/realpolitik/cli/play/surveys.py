"""The tables that a player asks for."""

from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell, tell_all
from realpolitik.game import briefing, descriptions
from realpolitik.game.descriptions import label
from realpolitik.game.prices import prices
from realpolitik.game.views import LandView, ProvinceView
from realpolitik.report import terminal

# A table has room for so many. `look` at a province shows them all.
_MOST_FIELDS = 3


def _buildings(province: ProvinceView) -> str:
    built = sorted((name, level) for name, level in province.buildings.items() if level)
    return ", ".join(name if level == 1 else f"{name} x{level}" for name, level in built)


def _holder(session: Session, province: ProvinceView) -> str:
    if province.owner is None:
        return "sea" if province.sea else "undeveloped"
    relation = session.land.relations.get(province.owner)
    name: str = session.seat.lands[province.owner].name
    return name + (f" ({relation})" if relation else "")


def show_provinces(session: Session, key: str) -> None:
    seat, world = session.seat, session.sight.world
    land = seat.lands[key]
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
    columns = (
        "Province (* capital)",
        "Army",
        "People",
        "Richness",
        "Buildings",
        *map(descriptions.spoken, holdings),
    )
    terminal.table((*columns, *(descriptions.spoken(field.name) for field in fields)), rows)
    for province in seat.provinces.values():
        if troops := province.guests.get(key):
            tell(f"{troops:,} troops stand with an ally in {label(province)}.")


def show_borders(session: Session) -> None:
    seat, own = session.seat, set(session.land.provinces)
    beyond = [seat.provinces[key] for key in {id for key in own for id in seat.graph[key]} - own]
    rows = []
    for across in sorted(beyond, key=lambda across: (across.sea, across.owner or "", across.id)):
        ours = [seat.provinces[key] for key in sorted(own.intersection(seat.graph[across.id]))]
        ours.sort(key=lambda province: -province.army)
        facing = ", ".join(f"{each.name} {each.army:,}" for each in ours[:2])
        army = (
            "" if across.sea else f"{'fort, ' * bool(across.buildings.get('fort'))}{across.army:,}"
        )
        rows.append((label(across), _holder(session, across), army, "" if across.sea else facing))
    terminal.table(("Across the border", "Held by", "Army ", "Ours beside it"), rows)


def _opinion(land: LandView, about: str) -> str:
    terms = land.opinions.get(about)
    return f"{sum(terms.values()):+}" if terms else ""


def show_lands(session: Session) -> None:
    living = [land for land in session.seat.lands.values() if land.alive]
    living.sort(key=lambda land: (-land.score, -land.population))
    relations = session.land.relations | {session.player: "you"}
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


def show_standings(session: Session) -> None:
    seat = session.seat
    tell(f"Standings after turn {seat.turn}", "bold")
    show_lands(session)
    if seat.winner:
        tell(f"{seat.lands[seat.winner].name} wins.", "bold")


def look_at_land(session: Session, key: str) -> None:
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
    show_provinces(session, key)


def look_at_province(session: Session, key: str) -> None:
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
        (label(each), _holder(session, each), each.army, seat.graph[key][each.id]["turns"])
        for each in map(seat.provinces.__getitem__, sorted(seat.graph[key]))
    ]
    terminal.table(("Borders", "Held by", "Army", "Turns away"), rows)


def show_prices(session: Session) -> None:
    listed = prices(session.sight.world, session.piece)
    rows = [
        (price.order, price.gold, descriptions.present(price.goods), price.meaning)
        for price in listed
        if not price.research
    ]
    terminal.table(("Order", "Gold", "Goods" * any(row[2] for row in rows), ""), rows)
    tell("")
    learning = [(price.order, price.research, price.meaning) for price in listed if price.research]
    terminal.table(("Order", "Research", ""), learning)
