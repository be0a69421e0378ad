"""The things that a world is made of."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct

from realpolitik.world.attributes import State
from realpolitik.world.events import Value
from realpolitik.world.rulebook import MODIFIERS, Modifier, RelationState
from realpolitik.world.units import Units

#: Bonuses are kept in millionths, so that the engine's arithmetic stays whole.
MILLION = 1_000_000

#: Provinces are numbered in the order of their ids. Lands are not, since they can be born.
by_index = attrgetter("index")
by_id = attrgetter("id")

#: Amounts of resources other than gold, by name.
Goods = dict[str, int]

_FIELDS = State("The fields that mods declare", given=True, edited=True, lua_type="Fields")


def display_name(id: str, name: str | None) -> str:
    return name or " ".join(word[:1].upper() + word[1:] for word in id.split("_"))


def output_of(richness: int, buildings: dict[str, int]) -> int:
    return richness * (2 + buildings.get("mine", 0)) // 2


class Effect(Struct, frozen=True, omit_defaults=True):
    """Modifiers that were put on a land or a province, until the end of turn `ends`."""

    modifiers: dict[Modifier, int]
    ends: int | None = None


@dataclass(slots=True, eq=False, repr=False)
class Province:
    id: str
    index: int
    name: str
    sea: bool
    owner: Annotated[
        Land | None, State("Who holds it. Nobody, for sea and undeveloped land", is_hot=True)
    ] = None
    army: Annotated[
        int, State("The owner's troops here, or the natives", given=True, edited=True, is_hot=True)
    ] = 0
    guests: Annotated[
        dict[Land, int],
        State("Troops of the owner's allies", is_hot=True, lua_type="table<Land, integer>"),
    ] = field(default_factory=dict)
    units: Annotated[
        Units, State("Its `army` by kind", given=True, edited=True, lua_type="Units")
    ] = field(default_factory=dict)
    guest_units: Annotated[
        dict[Land, Units], State("Its `guests` by kind", lua_type="table<Land, Units>")
    ] = field(default_factory=dict)
    population: Annotated[int, State("Its people", edited=True, is_hot=True)] = 0
    richness: Annotated[
        int,
        State(
            "Its yield in gold, and so its score, before mines",
            edited=True,
            most=MILLION,
            is_hot=True,
        ),
    ] = 0
    #: Those that it lacks are left out.
    buildings: Annotated[
        dict[str, int],
        State("The level of each", edited=True, most=MILLION, is_hot=True, lua_type="Buildings"),
    ] = field(default_factory=dict)
    yields: Annotated[
        Goods, State("Goods each turn", given=True, edited=True, lua_type="Goods")
    ] = field(default_factory=dict)
    terrain: Annotated[
        str | None, State("Such as `hills`. Only mods give it a meaning", given=True, edited=True)
    ] = None
    fields: Annotated[dict[str, Any], _FIELDS] = field(default_factory=dict)
    #: By label.
    effects: Annotated[dict[str, Effect], State()] = field(default_factory=dict)

    developed: Annotated[int, State("How much of its `richness` was bought with `develop`")] = 0
    #: Output that does not count in the score yet: each turn from which some does, and how much.
    ripening: Annotated[list[tuple[int, int]], State()] = field(default_factory=list)

    #: Its sovereign, while its owner only occupies it.
    occupied_from: Annotated[Land | None, State()] = None
    #: Since when its sovereign has had it; who else has a claim; and this turn's recruits.
    held_since: Annotated[int, State()] = 0
    claimants: Annotated[list[Land], State()] = field(default_factory=list)
    raised: Annotated[int, State()] = 0
    first_owner: Land | None = None
    #: Whether its first owner has given it away in a deal.
    is_renounced: Annotated[bool, State()] = False

    #: Derived: what its buildings and effects add here. Those that come to 0 are left out.
    modifiers: dict[Modifier, int] = field(default_factory=dict)

    @property
    def worth(self) -> int:
        """What it adds to its sovereign's score."""
        if self.ripening:
            return max(0, self.output - sum(points for _, points in self.ripening))
        return self.output

    @property
    def sovereign(self) -> Land | None:
        return self.occupied_from or self.owner

    @property
    def claims(self) -> list[Land]:
        first = None if self.is_renounced else self.first_owner
        return sorted({*filter(None, [first]), *self.claimants}, key=by_id)

    def is_claimed_by(self, land: Land) -> bool:
        return (land is self.first_owner and not self.is_renounced) or land in self.claimants

    @property
    def output(self) -> int:
        """What it adds to its owner's income, taxes aside."""
        return output_of(self.richness, self.buildings)

    def troops_of(self, land: Land) -> int:
        return self.army if land is self.owner else self.guests.get(land, 0)


class Flows(NamedTuple):
    produced: Goods
    needed: Goods


class Bonuses(NamedTuple):
    population_increase: int = MILLION
    money_increase: int = MILLION
    upgrade_province: int = 0

    def as_factors(self) -> dict[str, float]:
        return {name: value / MILLION for name, value in self._asdict().items()}


_NO_BONUSES = Bonuses()


@dataclass(slots=True, eq=False, repr=False)
class Land:
    id: str
    #: Its place in the order of birth, by which Lua knows it.
    index: int
    name: Annotated[str, State("For people", edited=True, is_setting=True)] = ""
    ai: Annotated[str, State("The name of its AI", edited=True, is_setting=True)] = ""
    personality: Annotated[
        str | None, State("For its AI to read", given=True, edited=True, is_setting=True)
    ] = None
    alive: Annotated[bool, State("False once it has fallen")] = True
    gold: Annotated[int, State("Its treasury", given=True, edited=True, is_hot=True)] = 100
    stocks: Annotated[Goods, State("Its goods", given=True, edited=True, lua_type="Goods")] = field(
        default_factory=dict
    )
    ledger: Annotated[
        dict[str, dict[str, int]],
        State(
            "How each stock changed in this turn, by rule",
            lua_type="table<string, table<string, integer>>",
        ),
    ] = field(default_factory=dict)
    ledger_turn: Annotated[int, State()] = 0
    capital: Annotated[
        Province | None, State("Moves to its most populous province if lost, while it holds any")
    ] = None
    overlord: Annotated[Land | None, State("The land whose vassal it is")] = None
    weariness: Annotated[
        int,
        State("From 0 to 100: how much its wars have worn it", edited=True, most=100, is_hot=True),
    ] = 0
    technologies: Annotated[
        list[str], State("What it has learned", lua_type="table<string, true>")
    ] = field(default_factory=list)
    researching: Annotated[str | None, State("What its labs work on")] = None
    research: Annotated[
        int, State("Research done toward that", is_hot=True, lua_name="research_done")
    ] = 0
    institution: Annotated[str | None, State("Its form of government", given=True)] = None
    bonuses: Annotated[Bonuses, State("What its AI grants it", lua_type="Bonuses")] = _NO_BONUSES
    fields: Annotated[dict[str, Any], _FIELDS] = field(default_factory=dict)
    #: By label.
    effects: Annotated[dict[str, Effect], State()] = field(default_factory=dict)
    score_terms: Annotated[
        dict[str, int],
        State(
            "The parts of its `score` that mods add, by label", lua_type="table<string, integer>"
        ),
    ] = field(default_factory=dict)
    #: How much of those others do not know. It may be below 0.
    secret_score: Annotated[int, State()] = 0
    #: By land, the last turn in which this one knows the truth about it; and when they last fought.
    revealed: Annotated[dict[Land, int], State()] = field(default_factory=dict)
    fought: Annotated[dict[Land, int], State()] = field(default_factory=dict)
    withheld: Annotated[
        dict[Literal["armies", "economy", "diplomacy"], bool],
        State(
            "The kinds of order that a player gives, and its AI may not",
            edited=True,
            lua_type="table<string, boolean>",
        ),
    ] = field(default_factory=dict)
    arming: Annotated[int, State("A fading sum of its recent recruits", is_hot=True)] = 0
    is_mobilised: Annotated[bool, State()] = False
    #: The turn of its latest ultimatum.
    last_demand: Annotated[int | None, State()] = None
    #: The turn in which it adopted its institution.
    adopted: Annotated[int | None, State()] = None
    #: Its latest `strategy_changed` and that plan's target: the cause of what it does next.
    plan: Annotated[tuple[int, str | None] | None, State()] = None
    #: The event by which it last lost a province: the cause of its fall.
    last_loss: Annotated[int | None, State()] = None
    #: The AIs that its own has called on, which have therefore been started.
    wrapped: Annotated[list[str], State()] = field(default_factory=list)
    #: What edits have made of the attributes that are settings.
    overrides: Annotated[dict[str, str], State()] = field(default_factory=dict)
    #: Its first capital, which never moves: what "the nearest lands" are measured from.
    home: Province | None = None

    # All that follows is derived, and kept up to date by `World`.
    provinces: list[Province] = field(default_factory=list)
    #: Its own provinces that others occupy.
    occupied: set[Province] = field(default_factory=set)
    relations: dict[Land, Relation] = field(default_factory=dict)
    vassals: list[Land] = field(default_factory=list)
    #: By modifier, but for `OF_BATTLE`: its provinces that have their own, each with its output.
    modified: dict[Modifier, dict[Province, int]] = field(default_factory=dict)
    #: These four are to or from it, oldest first.
    treaties: list[Treaty] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    ultimatums: list[Ultimatum] = field(default_factory=list)
    pledges: list[Pledge] = field(default_factory=list)
    #: 100 plus its modifiers, and never below 0.
    percent: dict[Modifier, int] = field(default_factory=lambda: dict.fromkeys(MODIFIERS, 100))
    #: None until it is asked for.
    flows: Flows | None = None
    army: int = 0
    units: Units = field(default_factory=dict)
    population: int = 0
    score: int = 0
    #: How many provinces it is the sovereign of.
    extent: int = 0
    output: int = 0
    labs: int = 0

    @property
    def known_score(self) -> int:
        """What the rules go by, so that they give away no secret."""
        return self.score - self.secret_score

    @property
    def is_taken(self) -> bool:
        """Whether a player gives any of its orders."""
        return any(self.withheld.values())

    def relation(self, other: Land) -> RelationState:
        found = self.relations.get(other)
        return found.state if found else "neutral"

    def allies(self) -> list[Land]:
        """In the order in which their alliances began."""
        return [other for other, pair in self.relations.items() if pair.state == "alliance"]

    def enemies(self) -> list[Land]:
        """In the order in which it came to fight them."""
        return [other for other, pair in self.relations.items() if pair.war]

    def wars(self) -> list[War]:
        """In the order in which it entered them."""
        return list(dict.fromkeys(pair.war for pair in self.relations.values() if pair.war))

    def treaty(self, other: Land, kind: str) -> Treaty | None:
        found = (
            treaty
            for treaty in self.treaties
            if treaty.kind == kind and treaty.partner_of(self) is other
        )
        return next(found, None)

    def welcome_in(self, province: Province) -> bool:
        """Whether its troops may stand there."""
        owner = province.owner
        return owner is self or (
            owner in self.relations and self.relations[owner].state == "alliance"
        )


Piece = Land | Province
Pair = tuple[Land, Land]
#: Who holds an impression (None: everyone), and whom it concerns.
Regard = tuple[Land | None, Land]


class Relation(Struct, frozen=True, eq=False):
    """Anything but neutral. Both lands hold the same object, so it cannot be one-sided."""

    state: RelationState
    land: Land
    other: Land
    since: int
    #: The last turn of a pact or a truce.
    ends: int | None = None
    cause: int | None = None
    #: In a war, who counts as attacked and may call allies.
    defenders: tuple[Land, ...] = ()
    #: The war that this pair is part of. `land` is then the one on the attackers' side.
    war: War | None = None
    #: For an alliance, the last turn of the pact that it replaced.
    promised: int | None = None


#: Where each side comes in a war's `sides` and `leaders`.
ATTACKERS, DEFENDERS = 0, 1


@dataclass(slots=True, eq=False)
class War:
    id: int
    #: Who began it, and on whom. Either may have left it since.
    attacker: Land
    defender: Land
    since: int
    ground: str | None
    goal: str
    province: Province | None
    #: Whether the goal is fixed.
    is_stated: bool
    cause: int | None = None
    #: For the attackers: troops killed less troops lost.
    attrition: int = 0
    losses: dict[Land, int] = field(default_factory=dict)
    #: The troops with which lands entered it.
    troops: int = 0
    #: Who makes peace for each side.
    leaders: list[Land] = field(default_factory=list)
    #: Each attacker and defender that have fought, or taken ground from each other.
    met: list[tuple[Land, Land]] = field(default_factory=list)

    # These are derived, and kept up to date by `World`.
    pairs: list[Relation] = field(default_factory=list, init=False)
    #: Each side's lands, with how many of the other side they fight.
    sides: tuple[Counter[Land], Counter[Land]] = field(
        default_factory=lambda: (Counter(), Counter()), init=False
    )

    def side_of(self, land: Land | None) -> int | None:
        attackers, defenders = self.sides
        return ATTACKERS if land in attackers else DEFENDERS if land in defenders else None

    def attacked(self) -> set[Land]:
        """Those whose calls bind their allies."""
        return {land for pair in self.pairs for land in pair.defenders}

    def members(self, side: int) -> list[Land]:
        """Its leader, and then the rest by id."""
        return sorted(self.sides[side], key=lambda land: (land is not self.leaders[side], land.id))


class Treaty(Struct, frozen=True, eq=False):
    """One that stands beside the relation. `land` offered it, and `ends` is its last turn."""

    kind: str
    land: Land
    other: Land
    since: int
    ends: int | None = None
    cause: int | None = None

    def partner_of(self, land: Land) -> Land:
        return self.other if land is self.land else self.land


class Pledge(NamedTuple):
    #: A `guarantee` of `other`, or a place in the `coalition` against it.
    kind: str
    land: Land
    other: Land


class Backing(NamedTuple):
    """`land` has taken the part of `side` in a crisis."""

    land: Land
    side: Land
    enemy: Land


class Impression(Struct, frozen=True, gc=False):
    """Worth `value` in `turn`, and nothing from `ends` on."""

    value: int
    turn: int
    ends: int


@dataclass(slots=True, eq=False)
class March:
    id: int
    land: Land
    troops: int
    #: Where it set out.
    province: Province
    #: The last province that it reached.
    at: Province
    #: The provinces still to enter.
    path: list[Province]
    #: The turn in which it enters `path[0]`.
    next_step: int
    arrival: int
    #: What the province that it left adds to its attack.
    attack: int = 0
    #: Empty in a game with one kind of troops.
    units: Units = field(default_factory=dict)

    @property
    def to(self) -> Province:
        return self.path[-1]


class Clause(Struct, frozen=True, omit_defaults=True):
    """One thing that an offer would pass from one land to another. All are named by id."""

    kind: Literal["province", "gold", "vassal"]
    giver: str
    taker: str
    province: str | None = None
    gold: int | None = None
    #: Why it is due, if the rules drafted it.
    reason: str | None = None


class Offer(Struct, frozen=True, eq=False):
    #: The id of its `offer_made`.
    id: int
    land: Land
    other: Land
    kind: str
    turn: int = 0
    deadline: int = 0
    enemy: Land | None = None
    #: All the provinces in its clauses, and what those make the two parties pay or become.
    provinces: tuple[Province, ...] = ()
    gold: int | None = None
    payer: Land | None = None
    vassal: Land | None = None
    message: str | None = None
    #: Whether it answers one that was refused; and for a call, whether refusing it breaks a bond.
    is_counter: bool = False
    binding: bool = False
    #: The goods that `land` is to hand over, and those that `other` is.
    gives: Goods | None = None
    asks: Goods | None = None
    #: The percent of the fair settlement that it has, beside what was named.
    share: int | None = None
    clauses: tuple[Clause, ...] = ()

    @property
    def has_a_price(self) -> bool:
        return bool(self.gold or self.provinces or self.gives or self.asks)

    @property
    def asks_a_price(self) -> bool:
        return bool(self.asks) or any(clause.giver == self.other.id for clause in self.clauses)

    def opposite(self, party: Land | None) -> Land:
        return self.other if party is self.land else self.land

    def terms(self) -> dict[str, Value]:
        """As the fields of an event."""
        if not (self.enemy or self.has_a_price or self.vassal or self.message):
            return {}
        ceded = [clause for clause in self.clauses if clause.province]
        parties = {self.land.id, self.other.id}
        is_between_parties = all({clause.giver, clause.taker} == parties for clause in ceded)
        asked = [str(clause.province) for clause in ceded if clause.taker == self.land.id]
        return {
            "enemy": self.enemy.id if self.enemy else None,
            "provinces": [province.id for province in self.provinces] or None,
            "gold": self.gold,
            "payer": self.payer.id if self.payer else None,
            "vassal": self.vassal.id if self.vassal else None,
            "message": self.message,
            "gives": self.gives,
            "asks": self.asks,
            "asked": sorted(asked) if ceded and is_between_parties else None,
        }


@dataclass(slots=True, eq=False)
class Ultimatum:
    #: The id of its `ultimatum_issued`.
    id: int
    land: Land
    other: Land
    kind: str
    province: Province | None
    troops: int | None
    gold: int | None
    turn: int
    deadline: int
    #: Gifts since it was issued count toward `pay_gold`.
    paid: int = 0
    #: Whether refusing it gives a ground for war, and whether it is too small to bring a truce.
    is_fair: bool = True
    is_token: bool = False
    goods: Goods | None = None


@dataclass(slots=True, frozen=True)
class Ground:
    """A refused ultimatum, while it still justifies a war."""

    cause: int
    ends: int
