"""The words in which `why` tells each land's part in a peace."""

from collections.abc import Iterator

from realpolitik.game import Game
from realpolitik.game.sentences import counted, listed
from realpolitik.lab.explain.settlements import Party, Settlement, Transfer

_MOST_NAMED = 6


def settlement_lines(
    game: Game, settlement: Settlement, land: str, other: str | None = None
) -> Iterator[tuple[int, str]]:
    """Each with its depth. `land` comes first, and with `other` the two come alone."""
    if settlement.score is not None:
        ahead = "attackers" if settlement.score > 0 else "defenders"
        lead = f"The {ahead} led by a war score of {abs(settlement.score)}."
        yield 1, lead if settlement.score else "Neither side led."
    for party in sorted(settlement.parties, key=lambda party: party.land != land):
        if other is None or party.land in (land, other):
            yield 1, _standing(game, party)
            yield from ((2, text) for text in _share(game, party, settlement))


def _standing(game: Game, party: Party) -> str:
    held = counted(party.taken, "province") if party.taken else "no province"
    own = counted(party.provinces, "province")
    lost = f"{party.lost:,} of its {own}" if party.lost else "none of its own"
    name = game.lands[party.land].name
    return f"{name}, of the {party.side}, held {held} of the other side, and had lost {lost}."


def _share(game: Game, party: Party, settlement: Settlement) -> list[str]:
    lines = []
    for transfer in settlement.transfers:
        giver, taker = game.lands[transfer.giver].name, game.lands[transfer.taker].name
        reason = transfer.reason or "the offer named it"
        things = _things(game, transfer)
        if transfer.taker == party.land:
            lines += [f"It gets {things} from {giver}: {reason}."] if things else []
            lines += [f"{giver} becomes its vassal: {reason}."] if transfer.submits else []
        elif transfer.giver == party.land:
            lines += [f"It gives {things} to {taker}: {reason}."] if things else []
            lines += [f"It becomes a vassal of {taker}: {reason}."] if transfer.submits else []
    lines = lines or [f"It gets and gives nothing: {_why_nothing(party, settlement)}."]
    if party.regained:
        lines.append(f"It has {counted(party.regained, 'occupied province')} back.")
    if party.grievance:
        lines.append(f"It feels cheated: {party.grievance}.")
    return lines


def _why_nothing(party: Party, settlement: Settlement) -> str:
    takers = {transfer.taker for transfer in settlement.transfers if transfer.reason}
    if not settlement.transfers:
        return "this peace has no terms"
    if not takers:
        return "the offer did not name it"
    if any(ally.land in takers and ally.side == party.side for ally in settlement.parties):
        return "its part in the fighting earned it no province within its reach, and no payment"
    if party.lost:
        return "no winner was owed a province of it that the winner could reach, or a payment"
    return "none of it was occupied, and it owed no winner a payment"


def _things(game: Game, transfer: Transfer) -> str:
    names = [game.provinces[province].name for province in transfer.provinces]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) + 1 - _MOST_NAMED} more provinces"]
    names += [f"{transfer.gold:,} gold"] if transfer.gold else []
    return listed(names) if names else ""
