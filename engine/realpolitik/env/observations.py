"""A game as arrays. An amount x is given as log(1 + x), with its sign; all else is within ±1."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from realpolitik.env.places import Places
from realpolitik.rules import decisions, economy
from realpolitik.rules.diplomacy import opinions, ultimatums
from realpolitik.rules.knowledge import Sight
from realpolitik.rules.war import wars
from realpolitik.world.pieces import Land, Piece, Province
from realpolitik.world.rulebook import RelationState
from realpolitik.world.ruleset import Field
from realpolitik.world.state import World

Floats = NDArray[np.float32]
#: By name. A mark is given as it is, and an amount is scaled.
Columns = dict[str, Any]
Put = Callable[[Land, Land, str, float], None]

# Above the logarithm of any number that a game or a mod can hold.
BOUND = 1000
_STATES = [state for state in get_args(RelationState) if state != "neutral"]
_ASKED = {"gold": "gold_asked", "province": "provinces_asked", "vassal": "submission_asked"}
_AS_SEEN = ("ours", "allied", "hostile", "our_troops", "our_marches", "hostile_marches", "claimed")


def _scaled(amounts: Any) -> Floats:
    values = np.asarray(amounts, np.float64)
    return np.copysign(np.log1p(np.abs(values)), values).astype(np.float32)


def _numeric(fields: Mapping[str, Field]) -> list[Field]:
    return [field for field in fields.values() if field.type in ("integer", "number", "boolean")]


def _value(piece: Piece, field: Field) -> float:
    return piece.fields.get(field.name, field.default) or 0


def _array(marks: Columns, amounts: Columns) -> Floats:
    return np.concatenate([[*marks.values()], _scaled([*amounts.values()])], dtype=np.float32).T


def _province_columns(world: World, provinces: Sequence[Province]) -> tuple[Columns, Columns]:
    """The marks and the amounts, but for the columns `_AS_SEEN`."""
    capitals = {land.capital.id for land in world.lands if land.capital}
    marks = {
        "sea": [place.sea for place in provinces],
        "undeveloped": [not (place.sea or place.owner) for place in provinces],
        "capital": [place.id in capitals for place in provinces],
        "occupied": [place.occupied_from is not None for place in provinces],
    }
    amounts: Columns = {
        "army": [place.army for place in provinces],
        "population": [place.population for place in provinces],
        "richness": [place.richness for place in provinces],
    }
    for name in ("attack", "defence"):
        amounts[name] = [place.modifiers.get(name, 0) for place in provinces]
    for name in world.ruleset.buildings:
        amounts[f"building {name}"] = [place.buildings.get(name, 0) for place in provinces]
    for field in _numeric(world.ruleset.province_fields):
        amounts[f"field {field.name}"] = [_value(place, field) for place in provinces]
    return marks, amounts


def _province_table(world: World, provinces: Sequence[Province]) -> Floats:
    blank = np.zeros((len(provinces), len(_AS_SEEN)), np.float32)
    return np.ascontiguousarray(np.hstack([blank, _array(*_province_columns(world, provinces))]))


def _land_columns(world: World, land: Land, known: Land) -> tuple[Columns, Columns]:
    """The marks and the amounts of one land. `known` is what the viewer believes of it."""
    ruleset = world.ruleset
    marks = {
        "us": 0,
        "alive": 1,
        "weariness": land.weariness / 100,
        "reputation": _opinion(world, None, land),
        **{f"knows {name}": name in land.technologies for name in ruleset.technologies},
        **{f"researching {name}": name == land.researching for name in ruleset.technologies},
        **{f"institution {name}": name == land.institution for name in ruleset.institutions},
    }
    amounts = {
        "score": known.score,
        "provinces": len(land.provinces),
        "gold": known.gold,
        "income": economy.income(world.rules, known),
        "upkeep": economy.upkeep(world, known),
        "army": known.army,
        "population": land.population,
        "arming": known.arming,
        **{f"field {field.name}": _value(known, field) for field in _numeric(ruleset.land_fields)},
        **{f"stock {name}": land.stocks.get(name, 0) for name in ruleset.resources},
        **{f"asked {name}": 0 for name in ruleset.decisions},
    }
    return marks, amounts


def _opinion(world: World, holder: Land | None, about: Land) -> float:
    return max(-1, min(sum(opinions.terms(world, holder, about).values()) / 100, 1))


class Observer:
    """Lands are in their places, and provinces in the order of their ids.

    It is given a world that has stepped into the coming turn.
    """

    def __init__(self, world: World, places: int) -> None:
        ruleset, self._places = world.ruleset, places
        land = world.lands[0]
        #: The name of each column.
        self.features = {
            "provinces": [*_AS_SEEN, *chain(*_province_columns(world, []))],
            "lands": [*chain(*_land_columns(world, land, land))],
            "relations": [
                *_STATES,
                *("vassal", "guarantee", "coalition", "backs", "ground", "opinion", "war_score"),
                *(f"treaty {name}" for name in ruleset.lasting_treaties()),
                *(f"offer {name}" for name in ruleset.treaties),
                *(f"demand {name}" for name in ultimatums.TERMS),
                *_ASKED.values(),
            ],
            "clock": ["turn", "orders"],
        }
        self._column = {name: at for at, name in enumerate(self.features["relations"])}
        starts = enumerate(world.atlas.borders)
        edges = [(start, *border) for start, borders in starts for border in borders.items()]
        table = np.array(edges, np.int64).reshape(-1, 3)
        self._edges, self._turns = table[:, :2].T.copy(), table[:, 2].astype(np.float32)
        self._provinces = len(world.provinces)

    def space(self) -> spaces.Dict:
        lands, provinces = self._places, self._provinces
        rows = {"provinces": [provinces], "lands": [lands], "relations": [lands] * 2, "clock": []}
        tables: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-BOUND, BOUND, (*rows[name], len(columns)), np.float32)
            for name, columns in self.features.items()
        }
        tables["owners"] = spaces.Box(-1, lands - 1, (provinces,), np.int64)
        tables["edges"] = spaces.Box(0, max(1, provinces - 1), self._edges.shape, np.int64)
        longest = float(self._turns.max(initial=1))
        tables["edge_turns"] = spaces.Box(0, longest, self._turns.shape, np.float32)
        return spaces.Dict(tables)

    def common(self, world: World, places: Places, orders: float) -> dict[str, NDArray[Any]]:
        """The truth, where lands may know it. `seen_by` replaces what one of them does not."""
        length = max(1, world.horizon - world.first_turn + 1)
        lands = np.zeros((self._places, len(self.features["lands"])), np.float32)
        for land, place in places.of_living(world).items():
            lands[place] = _array(*_land_columns(world, land, land))
        return {
            "provinces": _province_table(world, world.provinces),
            "lands": lands,
            "relations": self._public_relations(world, places),
            "clock": np.array([min(1, (world.turn - world.first_turn) / length), orders], "f4"),
            "owners": np.array([places.of(place.owner) for place in world.provinces], np.int64),
            "edges": self._edges,
            "edge_turns": self._turns,
        }

    def seen_by(self, sight: Sight, places: Places, common: dict[str, Any]) -> dict[str, Any]:
        world, viewer = sight.world, sight.viewer
        assert viewer
        seen = {name: table.copy() for name, table in common.items()}
        believed = map(sight.province, world.provinces)
        if veiled := [place for place in believed if place is not world.provinces[place.index]]:
            seen["provinces"][[place.index for place in veiled]] = _province_table(world, veiled)
        seen["provinces"][:, : len(_AS_SEEN)] = _stances(sight, viewer)
        for land, place in places.of_living(world).items():
            if (known := sight.land(land)) is not land:
                seen["lands"][place] = _array(*_land_columns(world, land, known))
        if (place := places.of(viewer)) >= 0:
            own = seen["lands"][place]
            own[0] = 1
            for asked in decisions.waiting(world, viewer):
                own[self.features["lands"].index(f"asked {asked.decision}")] = 1
        self._add_private_relations(sight, self._writer(seen["relations"], places))
        return seen

    def _writer(self, table: Floats, places: Places) -> Put:
        """Row toward column: the row's land makes the offer, is the vassal, holds the opinion."""

        def put(land: Land, other: Land, name: str, value: float) -> None:
            row, column = places.of(land), places.of(other)
            if min(row, column) >= 0 and name in self._column:
                table[row, column, self._column[name]] = value

        return put

    def _public_relations(self, world: World, places: Places) -> Floats:
        table = np.zeros((self._places, self._places, len(self._column)), np.float32)
        put = self._writer(table, places)
        for land in world.lands:
            for other, pair in land.relations.items():
                put(land, other, pair.state, 1)
                if pair.war:
                    sign = 1 if land is pair.land else -1
                    put(land, other, "war_score", sign * wars.score(world, pair.war) / 100)
            if land.overlord:
                put(land, land.overlord, "vassal", 1)
        for kind, land, other in world.pledges:
            put(land, other, kind, 1)
        for land, side, _ in world.backings:
            put(land, side, "backs", 1)
        for land, other in world.grounds:
            put(land, other, "ground", 1)
        for holder, about in world.impressions:
            if holder:
                put(holder, about, "opinion", _opinion(world, holder, about))
        for demand in world.ultimatums.values():
            put(demand.land, demand.other, f"demand {demand.kind}", 1)
            if demand.gold:
                put(demand.land, demand.other, "gold_asked", float(_scaled(demand.gold)))
        return table

    def _add_private_relations(self, sight: Sight, put: Put) -> None:
        for treaty in filter(sight.knows_treaty, sight.world.treaties):
            put(treaty.land, treaty.other, f"treaty {treaty.kind}", 1)
            put(treaty.other, treaty.land, f"treaty {treaty.kind}", 1)
        for offer in sight.offers():
            land, other = offer.land, offer.other
            put(land, other, f"offer {offer.kind}", 1)
            asked: Counter[str] = Counter()
            for clause in offer.clauses:
                sign = (clause.giver == other.id) - (clause.taker == other.id)
                asked[clause.kind] += sign * (clause.gold or 1)
            for kind, amount in asked.items():
                value = amount if kind == "vassal" else float(_scaled(amount))
                put(land, other, _ASKED[kind], value)


def _stances(sight: Sight, land: Land) -> Floats:
    """The columns `_AS_SEEN`."""
    provinces = sight.world.provinces
    table = np.zeros((len(provinces), len(_AS_SEEN)))
    for column, lands in enumerate(([land], land.allies(), land.enemies())):
        table[[place.index for owner in lands for place in owner.provinces], column] = 1
    for province in (place for host in (land, *land.allies()) for place in host.provinces):
        table[province.index, 3] = province.troops_of(land)
    for march in sight.marches():
        if march.land is land or land.relation(march.land) == "war":
            table[march.to.index, 4 if march.land is land else 5] += march.troops
    table[:, 3:6] = np.log1p(table[:, 3:6])
    table[:, 6] = [place.is_claimed_by(land) for place in provinces]
    return table.astype(np.float32)
