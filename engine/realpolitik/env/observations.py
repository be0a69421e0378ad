"""A game as arrays. An amount x is given as log(1 + x), with its sign; all else is within ±1."""

from typing import Any, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from realpolitik.game.state import unseen_marches
from realpolitik.rules import economy
from realpolitik.rules.diplomacy import opinions, ultimatums
from realpolitik.rules.war import wars
from realpolitik.world.pieces import Land, Piece
from realpolitik.world.rulebook import RelationState
from realpolitik.world.ruleset import Field
from realpolitik.world.state import World

Floats = NDArray[np.float32]

# Above the logarithm of any number that a game or a mod can hold.
_BOUND = 1000
_STATES = [it for it in get_args(RelationState) if it != "neutral"]
_AS_SEEN = ("ours", "allied", "hostile", "our_troops", "our_marches", "hostile_marches", "claimed")


def _scaled(amounts: Any) -> Floats:
    values = np.asarray(amounts, np.float64)
    return np.copysign(np.log1p(np.abs(values)), values).astype(np.float32)


def _numeric(fields: dict[str, Field]) -> list[Field]:
    return [it for it in fields.values() if it.type in ("integer", "number", "boolean")]


def _values(piece: Piece, fields: list[Field]) -> list[float]:
    return [piece.fields.get(it.name, it.default) or 0 for it in fields]


class Observer:
    """Lands are in the order of their birth, and provinces in the order of their ids.

    It is given a world that has stepped into the coming turn.
    """

    def __init__(self, world: World, places: int) -> None:
        ruleset, self._places = world.ruleset, places
        self._buildings, self._technologies = [*ruleset.buildings], [*ruleset.technologies]
        self._institutions = [*ruleset.institutions]
        self._of_province = _numeric(ruleset.province_fields)
        self._of_land = _numeric(ruleset.land_fields)
        #: The name of each column.
        self.features = {
            "provinces": [
                *_AS_SEEN,
                *("sea", "undeveloped", "capital", "occupied", "army", "population", "richness"),
                *(f"building {it}" for it in self._buildings),
                *(f"field {it.name}" for it in self._of_province),
            ],
            "lands": [
                *("us", "alive", "weariness", "reputation"),
                *(f"{verb} {it}" for verb in ("knows", "researching") for it in self._technologies),
                *(f"institution {it}" for it in self._institutions),
                *("score", "provinces", "gold", "income", "upkeep", "army", "population", "arming"),
                *(f"field {it.name}" for it in self._of_land),
            ],
            "relations": [
                *_STATES,
                *("vassal", "guarantee", "coalition", "backs", "ground", "opinion", "war_score"),
                *(f"treaty {it}" for it in ruleset.lasting_treaties()),
                *(f"offer {it}" for it in ruleset.treaties),
                *(f"demand {it}" for it in ultimatums.TERMS),
                *("gold_asked", "provinces_asked", "submission_asked"),
            ],
            "clock": ["turn", "orders"],
        }
        self._column = {name: at for at, name in enumerate(self.features["relations"])}
        self._army = self.features["provinces"].index("army")
        edges = [(a, *it) for a, each in enumerate(world.atlas.borders) for it in each.items()]
        table = np.array(edges, np.int64).reshape(-1, 3)
        self._edges, self._turns = table[:, :2].T.copy(), table[:, 2].astype(np.float32)
        self._provinces = len(world.provinces)

    def space(self) -> spaces.Dict:
        lands, provinces = self._places, self._provinces
        rows = {"provinces": [provinces], "lands": [lands], "relations": [lands] * 2, "clock": []}
        tables: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-_BOUND, _BOUND, (*rows[name], len(columns)), np.float32)
            for name, columns in self.features.items()
        }
        tables["owners"] = spaces.Box(-1, lands - 1, (provinces,), np.int64)
        tables["edges"] = spaces.Box(0, max(1, provinces - 1), self._edges.shape, np.int64)
        longest = float(self._turns.max(initial=1))
        tables["edge_turns"] = spaces.Box(0, longest, self._turns.shape, np.float32)
        return spaces.Dict(tables)

    def common(self, world: World, orders: float) -> dict[str, NDArray[Any]]:
        """What is the same for every land."""
        owners = np.array([it.owner.index if it.owner else -1 for it in world.provinces], np.int64)
        length = max(1, world.horizon - world.first_turn + 1)
        return {
            "provinces": self._province_table(world),
            "lands": self._land_table(world),
            "relations": self._relation_table(world),
            "clock": np.array([min(1, (world.turn - world.first_turn) / length), orders], "f4"),
            "owners": owners,
            "edges": self._edges,
            "edge_turns": self._turns,
        }

    def seen_by(self, world: World, land: Land, common: dict[str, Any]) -> dict[str, Any]:
        seen = {name: it.copy() for name, it in common.items()}
        table, owners = seen["provinces"], seen["owners"]
        # By the owner's index. The last row is for no owner.
        stances = np.zeros((len(world.lands) + 1, 3), np.float32)
        stances[land.index, 0] = 1
        troops = np.zeros((len(owners), 3))
        hosts = [land]
        for other, it in land.relations.items():
            stances[other.index, 1:] = it.state == "alliance", it.state == "war"
            hosts += [other] * (it.state == "alliance")
        for province in (it for host in hosts for it in host.provinces):
            troops[province.index, 0] = province.troops_of(land)
        unseen = unseen_marches(world, land, world.turn - 1)
        for at in {it.at for it in unseen}:
            waiting = sum(it.troops for it in unseen if it.at is at and it.land is at.owner)
            table[at.index, self._army] = np.log1p(at.army + waiting)
        if world.rules.claim_turns:
            table[:, 6] = [it.is_claimed_by(land) for it in world.provinces]
        for march in (it for it in world.marches if it not in unseen):
            if march.land is land or land.relation(march.land) == "war":
                troops[march.to.index, 1 if march.land is land else 2] += march.troops
        table[:, :3], table[:, 3:6] = stances[owners], np.log1p(troops)
        owners[owners >= self._places] = -1
        if land.index < self._places:
            seen["lands"][land.index, 0] = 1
        return seen

    def _province_table(self, world: World) -> Floats:
        table = np.zeros((self._provinces, len(self.features["provinces"])), np.float32)
        first, provinces = len(_AS_SEEN), world.provinces
        table[:, first] = [it.sea for it in provinces]
        table[:, first + 1] = [not (it.sea or it.owner) for it in provinces]
        table[[it.capital.index for it in world.lands if it.capital], first + 2] = 1
        columns: list[list[Any]] = [
            [it.army for it in provinces],
            [it.population for it in provinces],
            [it.richness for it in provinces],
            *([it.buildings.get(name, 0) for it in provinces] for name in self._buildings),
            *([_values(it, [field])[0] for it in provinces] for field in self._of_province),
        ]
        table[:, first + 3] = [it.occupied_from is not None for it in provinces]
        table[:, first + 4 :] = _scaled(columns).T
        return table

    def _land_table(self, world: World) -> Floats:
        table = np.zeros((self._places, len(self.features["lands"])), np.float32)
        lands, rules = [it for it in world.lands[: self._places] if it.alive], world.rules
        marks = [
            [
                *(0, 1, it.weariness / 100),
                max(-1, min(sum(opinions.terms(world, None, it).values()) / 100, 1)),
                *(name in it.technologies for name in self._technologies),
                *(name == it.researching for name in self._technologies),
                *(name == it.institution for name in self._institutions),
            ]
            for it in lands
        ]
        amounts = [
            [
                *(it.score, len(it.provinces), it.gold, economy.income(rules, it)),
                *(
                    economy.upkeep(world, it),
                    it.army,
                    it.population,
                    it.arming,
                    *_values(it, self._of_land),
                ),
            ]
            for it in lands
        ]
        if lands:
            table[[it.index for it in lands]] = np.hstack([marks, _scaled(amounts)])
        return table

    def _relation_table(self, world: World) -> Floats:
        """Row toward column: the row's land makes the offer, is the vassal, holds the opinion."""
        table = np.zeros((self._places, self._places, len(self._column)), np.float32)

        def put(land: Land, other: Land, name: str, value: float = 1) -> None:
            if max(land.index, other.index) < self._places and name in self._column:
                table[land.index, other.index, self._column[name]] = value

        for land in world.lands:
            for other, pair in land.relations.items():
                put(land, other, pair.state)
                if pair.war:
                    sign = 1 if land is pair.land else -1
                    put(land, other, "war_score", sign * wars.score(world, pair.war) / 100)
            for treaty in land.treaties:
                put(land, treaty.partner_of(land), f"treaty {treaty.kind}")
            if land.overlord:
                put(land, land.overlord, "vassal")
        for kind, land, other in world.pledges:
            put(land, other, kind)
        for land, side, _ in world.backings:
            put(land, side, "backs")
        for land, other in world.grounds:
            put(land, other, "ground")
        for holder, about in world.impressions:
            if holder:
                opinion = sum(opinions.terms(world, holder, about).values()) / 100
                put(holder, about, "opinion", max(-1, min(opinion, 1)))
        for offer in world.offers.values():
            land, other = offer.land, offer.other
            put(land, other, f"offer {offer.kind}")
            if offer.gold:
                gold = offer.gold if offer.payer is other else -offer.gold
                put(land, other, "gold_asked", float(_scaled(gold)))
            if offer.provinces:
                asked = sum(1 if it is other else -1 for it in offer.givers)
                put(land, other, "provinces_asked", float(_scaled(asked)))
            if offer.vassal:
                put(land, other, "submission_asked", 1 if offer.vassal is other else -1)
        for demand in world.ultimatums.values():
            put(demand.land, demand.other, f"demand {demand.kind}")
            if demand.gold:
                put(demand.land, demand.other, "gold_asked", float(_scaled(demand.gold)))
        return table
