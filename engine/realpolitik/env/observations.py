"""A game as arrays. An amount x is given as log(1 + x), with its sign; all else is within ±1."""

from collections import Counter
from collections.abc import Callable, Sequence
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
Put = Callable[[Land, Land, str, float], None]

# Above the logarithm of any number that a game or a mod can hold.
BOUND = 1000
_STATES = [state for state in get_args(RelationState) if state != "neutral"]
_ASKED = {"gold": "gold_asked", "province": "provinces_asked", "vassal": "submission_asked"}
_AS_SEEN = ("ours", "allied", "hostile", "our_troops", "our_marches", "hostile_marches", "claimed")


def _scaled(amounts: Any) -> Floats:
    values = np.asarray(amounts, np.float64)
    return np.copysign(np.log1p(np.abs(values)), values).astype(np.float32)


def _numeric(fields: dict[str, Field]) -> list[Field]:
    return [field for field in fields.values() if field.type in ("integer", "number", "boolean")]


def _values(piece: Piece, fields: list[Field]) -> list[float]:
    return [piece.fields.get(field.name, field.default) or 0 for field in fields]


class Observer:
    """Lands are in their places, and provinces in the order of their ids.

    It is given a world that has stepped into the coming turn.
    """

    def __init__(self, world: World, places: int) -> None:
        ruleset, self._places = world.ruleset, places
        self._buildings, self._technologies = [*ruleset.buildings], [*ruleset.technologies]
        self._institutions, self._resources = [*ruleset.institutions], [*ruleset.resources]
        self._decisions = [*ruleset.decisions]
        self._of_province = _numeric(ruleset.province_fields)
        self._of_land = _numeric(ruleset.land_fields)
        #: The name of each column.
        self.features = {
            "provinces": [
                *_AS_SEEN,
                *("sea", "undeveloped", "capital", "occupied", "army", "population", "richness"),
                *("attack", "defence"),
                *(f"building {name}" for name in self._buildings),
                *(f"field {field.name}" for field in self._of_province),
            ],
            "lands": [
                *("us", "alive", "weariness", "reputation"),
                *(
                    f"{verb} {name}"
                    for verb in ("knows", "researching")
                    for name in self._technologies
                ),
                *(f"institution {name}" for name in self._institutions),
                *("score", "provinces", "gold", "income", "upkeep", "army", "population", "arming"),
                *(f"field {field.name}" for field in self._of_land),
                *(f"stock {name}" for name in self._resources),
                *(f"asked {name}" for name in self._decisions),
            ],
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
        edges = [
            (a, *border) for a, each in enumerate(world.atlas.borders) for border in each.items()
        ]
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
            lands[place] = self._land_row(world, land, land)
        return {
            "provinces": self._province_table(world.provinces),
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
            seen["provinces"][[place.index for place in veiled]] = self._province_table(veiled)
        seen["provinces"][:, : len(_AS_SEEN)] = _stances(sight, viewer)
        for land, place in places.of_living(world).items():
            if (known := sight.land(land)) is not land:
                seen["lands"][place] = self._land_row(world, land, known)
        if (place := places.of(viewer)) >= 0:
            own = seen["lands"][place]
            own[0] = 1
            for asked in decisions.waiting(world, viewer):
                own[self.features["lands"].index(f"asked {asked.decision}")] = 1
        self._add_private_relations(sight, self._writer(seen["relations"], places))
        return seen

    def _province_table(self, provinces: Sequence[Province]) -> Floats:
        marks = [
            [place.sea for place in provinces],
            [not (place.sea or place.owner) for place in provinces],
            [
                bool(place.owner and place.owner.capital and place.owner.capital.id == place.id)
                for place in provinces
            ],
            [place.occupied_from is not None for place in provinces],
        ]
        amounts: list[list[Any]] = [
            [place.army for place in provinces],
            [place.population for place in provinces],
            [place.richness for place in provinces],
            *(
                [place.modifiers.get(name, 0) for place in provinces]
                for name in ("attack", "defence")
            ),
            *([place.buildings.get(name, 0) for place in provinces] for name in self._buildings),
            *([_values(place, [field])[0] for place in provinces] for field in self._of_province),
        ]
        blank = np.zeros((len(_AS_SEEN), len(provinces)))
        return np.vstack([blank, marks, _scaled(amounts)]).T.astype(np.float32, order="C")

    def _land_row(self, world: World, land: Land, known: Land) -> Floats:
        reputation = sum(opinions.terms(world, None, land).values()) / 100
        marks = [
            *(0, 1, land.weariness / 100, max(-1, min(reputation, 1))),
            *(name in land.technologies for name in self._technologies),
            *(name == land.researching for name in self._technologies),
            *(name == land.institution for name in self._institutions),
        ]
        amounts = [
            *(known.score, len(land.provinces), known.gold, economy.income(world.rules, known)),
            *(economy.upkeep(world, known), known.army, land.population, known.arming),
            *_values(known, self._of_land),
            *(land.stocks.get(name, 0) for name in self._resources),
            *(0 for _ in self._decisions),
        ]
        return np.hstack([np.array(marks, np.float32), _scaled(amounts)])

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
                opinion = sum(opinions.terms(world, holder, about).values()) / 100
                put(holder, about, "opinion", max(-1, min(opinion, 1)))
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
    for column, lands in enumerate(([land], land.allies(), _enemies(land))):
        table[[place.index for owner in lands for place in owner.provinces], column] = 1
    for province in (place for host in (land, *land.allies()) for place in host.provinces):
        table[province.index, 3] = province.troops_of(land)
    for march in sight.marches():
        if march.land is land or land.relation(march.land) == "war":
            table[march.to.index, 4 if march.land is land else 5] += march.troops
    table[:, 3:6] = np.log1p(table[:, 3:6])
    table[:, 6] = [place.is_claimed_by(land) for place in provinces]
    return table.astype(np.float32)


def _enemies(land: Land) -> list[Land]:
    return [other for other, relation in land.relations.items() if relation.state == "war"]
