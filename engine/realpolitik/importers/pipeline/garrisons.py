"""Where troops stand at the start. A province holds only its owner's."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from realpolitik.importers.pipeline.draft import Draft, counted, pair
from realpolitik.support.limits import LARGEST_AMOUNT


class Force(NamedTuple):
    realm: str | None
    """None for natives."""
    place: str | None
    """None outside every province."""
    size: int


def station(draft: Draft, forces: Sequence[Force], noun: str, *, lend: bool) -> Counter[str]:
    """How many stand in each province.

    Troops abroad go to their land's nearest province. If allies `lend` them, those on an ally's
    ground stay as its own, so that the front is held as in the source; but not a land's only ones.
    """
    regions = draft.regions
    ground = {key: region.owner for key, region in regions.items() if not region.sea}
    armed = {realm for realm, place, size in forces if size and ground.get(place or "") == realm}
    landed = set(ground.values()) - {None}
    armies: Counter[str] = Counter()
    abroad: dict[str, list[Force]] = {}
    lent = lost = 0
    for force in forces:
        realm, place, size = force
        host = ground.get(place or "")
        keeps_enough = realm in armed or realm not in landed
        if place in ground and host == realm:
            armies[place] += size
        elif place and lend and keeps_enough and _are_allies(draft, realm, host):
            armies[place] += size
            lent += size
        elif realm and realm in landed:
            abroad.setdefault(realm, []).append(force)
        elif place in ground and host is None:
            armies[place] += size
        else:
            lost += size

    beside = draft.graph()
    for realm, far in abroad.items():
        own = [key for key, owner in ground.items() if owner == realm]
        capital = draft.realms[realm].capital or ""
        seat = capital if capital in own else own[0]
        nearest = _nearest(beside, [seat, *own], {force.place for force in far if force.place})
        for force in far:
            armies[nearest.get(force.place or "", seat)] += force.size

    recalled = sum(force.size for far in abroad.values() for force in far)
    if lent:
        draft.notes.repaired.append(f"{counted(lent, noun)} on an ally's ground: now the ally's")
    if recalled:
        draft.notes.repaired.append(f"{counted(recalled, noun)} abroad or at sea: brought home")
    if lost:
        draft.notes.left_out.append(
            f"{counted(lost, noun)} abroad or at sea, with no home to go to"
        )
    return armies


def arm(draft: Draft, stationed: Counter[str], troops_each: int = 1) -> None:
    for key, count in stationed.items():
        draft.regions[key].army = min(LARGEST_AMOUNT, count * troops_each)


def _are_allies(draft: Draft, one: str | None, other: str | None) -> bool:
    if one is None or other is None:
        return False
    is_bound = draft.realms[one].overlord == other or draft.realms[other].overlord == one
    state = draft.relations.get(pair(one, other))
    return state == "alliance" or (is_bound and state != "war")


def _nearest(beside: "nx.Graph[str]", homes: list[str], places: set[str]) -> dict[str, str]:
    """The home that is the fewest borders from each of the places, if any can be reached."""
    found = {home: home for home in homes}
    queue, wanted = deque(found), set(places)
    while queue and wanted:
        here = queue.popleft()
        wanted.discard(here)
        for there in beside[here]:
            if there not in found:
                found[there] = found[here]
                queue.append(there)
    return found
