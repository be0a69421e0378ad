"""The tables that a player asks for."""

from realpolitik.cli.play import briefing, mechanics, words
from realpolitik.cli.play.briefing import tell
from realpolitik.cli.play.session import Session
from realpolitik.game import Game
from realpolitik.game.views import LandView, ProvinceView
from realpolitik.report import terminal

# A table has room for so many. `look` at a province shows them all.
_MOST_FIELDS = 3


def label(it: LandView | ProvinceView) -> str:
    """Its name, and its id too if that could not be guessed."""
    return it.name if words.plain(it.name) == words.plain(it.id) else f"{it.name} ({it.id})"


def _buildings(province: ProvinceView) -> str:
    built = sorted((name, level) for name, level in province.buildings.items() if level)
    return ", ".join(name if level == 1 else f"{name} x{level}" for name, level in built)


def _holder(session: Session, province: ProvinceView) -> str:
    if province.owner is None:
        return "sea" if province.sea else "undeveloped"
    relation = session.land.relations.get(province.owner)
    name: str = session.game.lands[province.owner].name
    return name + (f" ({relation})" if relation else "")


def show_provinces(game: Game, key: str) -> None:
    land = game.lands[key]
    fields = list(game.ruleset.province_fields.values())[:_MOST_FIELDS]
    holdings = ["units"] * game.ruleset.has_units + ["yields"] * bool(land.stocks)
    rows = [
        (
            label(it) + " *" * (it.id == land.capital),
            it.army,
            it.population,
            it.richness,
            _buildings(it),
            *(mechanics.present(getattr(it, name)) for name in holdings),
            *(mechanics.value_of(game, field, it.fields[field.name]) for field in fields),
        )
        for it in map(game.provinces.__getitem__, land.provinces)
    ]
    columns = (
        "Province (* capital)",
        "Army",
        "People",
        "Richness",
        "Buildings",
        *map(mechanics.spoken, holdings),
    )
    terminal.table((*columns, *(mechanics.spoken(it.name) for it in fields)), rows)
    for it in game.provinces.values():
        if troops := it.guests.get(key):
            tell(f"{troops:,} troops stand with an ally in {label(it)}.")


def show_borders(session: Session) -> None:
    game, own = session.game, set(session.land.provinces)
    beyond = [game.provinces[key] for key in {it for key in own for it in game.graph[key]} - own]
    rows = []
    for it in sorted(beyond, key=lambda it: (it.sea, it.owner or "", it.id)):
        ours = [game.provinces[key] for key in sorted(own.intersection(game.graph[it.id]))]
        ours.sort(key=lambda province: -province.army)
        facing = ", ".join(f"{each.name} {each.army:,}" for each in ours[:2])
        army = "" if it.sea else f"{'fort, ' * bool(it.buildings.get('fort'))}{it.army:,}"
        rows.append((label(it), _holder(session, it), army, "" if it.sea else facing))
    terminal.table(("Across the border", "Held by", "Army ", "Ours beside it"), rows)


def _opinion(land: LandView, about: str) -> str:
    terms = land.opinions.get(about)
    return f"{sum(terms.values()):+}" if terms else ""


def show_lands(session: Session) -> None:
    living = [land for land in session.game.lands.values() if land.alive]
    living.sort(key=lambda land: (-land.score, -land.population))
    relations = session.land.relations | {session.player: "you"}
    rows = [
        (
            label(it),
            relations.get(it.id, ""),
            _opinion(it, session.player),
            it.score,
            len(it.provinces),
            it.army,
            it.gold,
        )
        for it in living
    ]
    terminal.table(("Land", "With us", "Opinion ", "Score", "Provinces", "Army", "Gold"), rows)


def look_at_land(session: Session, key: str) -> None:
    game, land = session.game, session.game.lands[key]
    if not land.alive:
        tell(f"{label(land)} has fallen.")
        return
    tell(label(land) + ("" if key == session.player else f", run by {land.ai}"), "bold")
    briefing.show_land(game, key)
    if terms := land.opinions.get(session.player):
        reasons = ", ".join(f"{why.replace('_', ' ')} {value:+}" for why, value in terms.items())
        tell(f"  Its opinion of us is {_opinion(land, session.player)}: {reasons}")
    show_provinces(game, key)


def look_at_province(session: Session, key: str) -> None:
    game, it = session.game, session.game.provinces[key]
    tell(f"{label(it)}: {_holder(session, it)}", "bold")
    if not it.sea:
        facts = [f"{it.army:,} troops", f"{it.population:,} people", f"richness {it.richness}"]
        facts += [f"{troops:,} of {game.lands[land].name}" for land, troops in it.guests.items()]
        tell(f"  {', '.join(filter(None, [*facts, _buildings(it)]))}")
    for line in mechanics.lines(game, it):
        tell(f"  {line}")
    for _, line in briefing.march_lines(game, (), [key]):
        tell(f"  {line}")
    rows = [
        (label(each), _holder(session, each), each.army, game.graph[key][each.id]["turns"])
        for each in map(game.provinces.__getitem__, sorted(game.graph[key]))
    ]
    terminal.table(("Borders", "Held by", "Army", "Turns away"), rows)


def show_prices(session: Session) -> None:
    game, land, rules = session.game, session.land, session.game.scenario.rules
    settling = rules.settle_cost + rules.settle_step * len(land.provinces)
    upkeep = f"upkeep is {rules.upkeep:,} a turn for 10,000"
    ruleset = game.ruleset
    rows = [
        (f"recruit {rules.troop_unit:,}", rules.unit_cost, f"needs barracks; {upkeep}"),
        *(
            (
                f"recruit {rules.troop_unit:,} kind={name}",
                it.cost,
                mechanics.about_unit(ruleset, it, land),
            )
            for name, it in ruleset.units.items()
            if it.mod
        ),
        ("build mine", rules.mine_cost, "yields half the richness; the n-th costs n times this"),
        ("build lab", rules.lab_cost, f"{rules.lab_research:,} research a turn"),
        ("build barracks", rules.barracks_cost, "lets a province recruit"),
        ("build fort", rules.fort_cost, f"defence {rules.fort_defence:+}%"),
        *(
            (f"build {name}", it.cost, mechanics.about_building(it, land))
            for name, it in ruleset.buildings.items()
            if it.mod
        ),
        ("settle", settling, "undeveloped land beside our own"),
    ]
    rows += [
        (
            f"adopt {name}",
            rules.institution_cost,
            mechanics.effect(it.modifiers, it.requires, land.technologies),
        )
        for name, it in sorted(game.institutions.items())
        if name != land.institution
    ]
    terminal.table(("Order", "Gold", ""), rows)
    for name, goods in ruleset.costs.items():
        tell(f"{mechanics.spoken(name)}: {mechanics.present(goods)} as well.")
    rows = [
        (
            f"research {name}",
            it.cost,
            mechanics.effect(it.modifiers, it.requires, land.technologies),
        )
        for name, it in sorted(game.technologies.items(), key=lambda entry: entry[1].cost)
        if name not in land.technologies
    ]
    tell("")
    terminal.table(("Order", "Research", ""), rows)
