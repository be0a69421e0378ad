"""A capital for each land whose source names none."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

import networkx as nx

from realpolitik.importers.pipeline.draft import Draft, counted
from realpolitik.importers.pipeline.ids import slug

_STYLE = re.compile(
    r"(^|_)(the|of|kingdom|empire|republic|federation|grand|duchy|principality|sultanate"
    r"|metropolitan|mainland|proper)(?=_|$)"
)
_ADDITION = re.compile(r" (?:of|and|&) | ?[(,]", re.I)


def choose_capitals(draft: Draft, holdings: dict[str, list[str]], *, has_census: bool) -> None:
    """The homeland, which bears the land's name; or else the most populous province.

    With no census, people were made up by area, and the widest province is often a colony or a
    desert. Then it is the middle of the land's main block of provinces.
    """
    lacking = {key: held for key, held in holdings.items() if draft.realms[key].capital not in held}
    if not lacking:
        return
    draft.notes.made_up.append(counted(len(lacking), "capital"))
    regions = draft.regions
    inland = draft.graph()
    for (one, other), turns in draft.borders.items():
        if turns > 1 or regions[one].owner != regions[other].owner:
            inland.remove_edge(one, other)
    for key, held in lacking.items():
        realm = draft.realms[key]
        likeness = {place: _likeness(realm.name, regions[place].name) for place in held}
        best = max(likeness.values())
        choices = [place for place in held if likeness[place] == best]
        if not best and not has_census:
            choices = _middle(draft, inland, held)
        realm.capital = max(choices, key=lambda place: regions[place].population or 0)


def _likeness(land: str, province: str) -> int:
    """3 for the same name, 2 but for a style such as "Kingdom of", 1 for Russia and Russian."""
    if slug(land) == slug(province) != "":
        return 3
    ours, theirs = _bare_names(land), _bare_names(province)
    if ours & theirs:
        return 2
    # Without its style, "Russian Empire" is an adjective. Prussia and Russia are still two.
    styled = _STYLE.search(slug(land)) or _STYLE.search(slug(province))
    return int(bool(styled) and any(_have_one_stem(a, b) for a in ours for b in theirs))


def _bare_names(name: str) -> set[str]:
    forms = (name, _ADDITION.split(name, maxsplit=1)[0])
    return {_STYLE.sub("", slug(form)).strip("_") for form in forms} - {""}


def _have_one_stem(one: str, other: str) -> bool:
    stem = max(4, len(one) - 3, len(other) - 3)
    return min(len(one), len(other)) >= stem and one[:stem] == other[:stem]


def _middle(draft: Draft, inland: "nx.Graph[str]", held: Sequence[str]) -> list[str]:
    regions = draft.regions
    blocks = map(sorted, nx.connected_components(inland.subgraph(held)))
    people = {key: regions[key].population or 0 for key in held}
    block = max(sorted(blocks), key=lambda keys: (len(keys), sum(people[key] for key in keys)))
    places = {key: place for key in block if (place := regions[key].position)}
    if len(block) <= 2 or len(places) < len(block):
        most = max(len(inland[key]) for key in block)
        return [key for key in block if len(inland[key]) == most]
    middle = [fmean(axis) for axis in zip(*places.values(), strict=True)]
    return [min(block, key=lambda key: math.dist(places[key], middle))]
