"""Bodies of troops by kind. No function here changes a table that it is given."""

from collections.abc import Mapping

#: Troops by kind. The world stores all kinds but the plain one, which is the rest of the total.
Units = dict[str, int]

#: The plain kind's name, unless a mod gives it another.
PLAIN = "troops"


def plus(units: Units, more: Mapping[str, int], sign: int = 1) -> Units:
    total = units | {kind: units.get(kind, 0) + sign * troops for kind, troops in more.items()}
    return {kind: troops for kind, troops in total.items() if troops}


def without(units: Units, kind: str) -> Units:
    return {name: troops for name, troops in units.items() if troops and name != kind}


def portion(units: Units, troops: int) -> Units:
    """So many of them, each kind in proportion. Running totals are rounded, so the sum is exact."""
    whole, seen, given, part = sum(units.values()), 0, 0, {}
    for kind in sorted(units) if troops and whole else ():
        seen += units[kind]
        if share := seen * troops // whole - given:
            part[kind], given = share, given + share
    return part
