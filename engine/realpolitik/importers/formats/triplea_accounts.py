"""TripleA's makers keep the books of their rules with players and territories that are none."""

from collections.abc import Container, Mapping, Sequence
from xml.etree.ElementTree import Element

from realpolitik.importers.formats import values
from realpolitik.importers.formats.documents import each
from realpolitik.importers.pipeline.draft import Draft
from realpolitik.importers.pipeline.garrisons import Force
from realpolitik.importers.pipeline.ids import folded, slug, tidy

# A real desert has fewer neighbours than this, or than half of the map.
FEWEST_OF_A_HUB = 12


def idle_players(game: Element) -> dict[str, None]:
    """Those that are hidden, and are either set to do nothing or given no step of a round."""
    moving = {folded(step.get("player", "")) for step in each(game, "step")} - {""}
    idle: dict[str, None] = {}
    for player in each(game, "player"):
        name = tidy(player.get("name", ""))
        is_inert = slug(player.get("defaulttype", "")).replace("_", "") == "doesnothing"
        has_no_step = bool(moving) and folded(name) not in moving
        if name and values.flag(player.get("ishidden")) and (is_inert or has_no_step):
            idle[name] = None
    return idle


def drop_accounts(
    draft: Draft,
    production: Mapping[str, int],
    impassable: Container[str],
    held_idly: Container[str],
    forces: Sequence[Force],
) -> None:
    """Leave out what is cut off from the map and of no use to a player, or borders all of it."""
    regions, graph = draft.regions, draft.graph()
    dry = sum(not region.sea for region in regions.values())
    accounts = {
        key
        for key in regions
        if key in impassable
        and not production.get(key)
        and len(graph[key]) >= max(FEWEST_OF_A_HUB, dry * 3 / 4)
    }
    mainland, *pieces = draft.pieces()
    on_mainland = {regions[key].owner for key in mainland if not regions[key].sea}
    manned = {force.place for force in forces}

    def is_real(key: str, piece: set[str]) -> bool:
        owner = regions[key].owner
        if key in held_idly:
            return False
        if production.get(key):
            return True
        if owner is None:
            # Switzerland, in a game where nobody may enter it.
            return key in impassable and key not in manned
        return len(piece) > 1 or key in manned or owner not in on_mainland

    for piece in pieces:
        if not any(is_real(key, piece) for key in piece):
            accounts |= piece
    names = [regions.pop(key).name for key in list(regions) if key in accounts]
    draft.borders = {way: turns for way, turns in draft.borders.items() if accounts.isdisjoint(way)}
    draft.left_out("territory|territories", names, "only for keeping accounts")
