"""Why each land got or gave what it did in a peace. The events alone say, even in an old save."""

from msgspec import Struct

from realpolitik.game import Game
from realpolitik.game.past import held_before
from realpolitik.world.events import Event


class Transfer(Struct, frozen=True):
    """All that passes from one land to another for one reason."""

    giver: str
    taker: str
    #: None if the offer named it, rather than leaving it to the rules.
    reason: str | None
    provinces: list[str]
    gold: int = 0
    #: Whether the giver becomes the taker's vassal.
    submits: bool = False


class Party(Struct, frozen=True):
    """A land that a peace binds, as it stood just before."""

    land: str
    #: `attackers` or `defenders`.
    side: str
    #: How many provinces are its own, how many of those the other side holds, and how many of the
    #: other side's it holds.
    provinces: int
    lost: int
    taken: int
    #: How many of its occupied provinces come back to it.
    regained: int
    #: Why it feels cheated by its leader, if it does.
    grievance: str | None


class Settlement(Struct, frozen=True):
    peace: Event
    #: From -100 to 100, for the attackers. None if the war goes on.
    score: int | None
    parties: list[Party]
    transfers: list[Transfer]


def settlements(game: Game, events: list[Event], lands: set[str]) -> list[Settlement]:
    """Those among the events of one turn that bind all these lands."""
    signed = (event for event in events if event.type == "peace_made" and event.kind != "following")
    found = (_settlement(game, peace, events) for peace in signed)
    return [peace for peace in found if lands <= {party.land for party in peace.parties}]


def _settlement(game: Game, peace: Event, events: list[Event]) -> Settlement:
    effects = [event for event in events if event.cause == peace.id]
    truces = [peace, *(event for event in effects if event.type == "peace_made")]
    bound = {land for truce in truces for land in (truce.land, truce.other)}
    grievances = {event.land: event.reason for event in effects if event.type == "share_denied"}
    ceasefires = {truce.id for truce in truces}
    regained = [
        event.land for event in events if event.kind == "returned" and event.cause in ceasefires
    ]
    before = held_before(game, peace)
    sides = before.wars.get(peace.war, ((), ()))
    occupied = [(before.owners[province], land) for province, land in before.occupied.items()]
    sovereigns = list((before.owners | before.occupied).values())
    parties = [
        Party(
            land,
            side,
            sovereigns.count(land),
            sum(sovereign == land and holder in theirs for holder, sovereign in occupied),
            sum(holder == land and sovereign in theirs for holder, sovereign in occupied),
            regained.count(land),
            grievances.get(land),
        )
        for side, ours, theirs in (("attackers", *sides), ("defenders", *sides[::-1]))
        for land in sorted(ours)
        if land in bound
    ]
    score = next((event.score for event in effects if event.type == "war_ended"), None)
    return Settlement(peace, score, parties, _transfers(effects))


def _transfers(effects: list[Event]) -> list[Transfer]:
    grouped: dict[tuple[str, str, str | None], list[Event]] = {}
    for event in effects:
        land, other = event.land or "", event.other or ""
        if event.type == "province_captured" and event.kind != "returned":
            grouped.setdefault((other, land, event.reason), []).append(event)
        elif event.type in ("indemnity_paid", "vassal_submitted"):
            grouped.setdefault((land, other, event.reason), []).append(event)
    return [
        Transfer(
            *key,
            [event.province for event in events if event.province],
            sum(event.gold or 0 for event in events),
            any(event.type == "vassal_submitted" for event in events),
        )
        for key, events in grouped.items()
    ]
