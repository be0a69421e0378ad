"""What a land believes, for the Lua that runs in its name. All but `veil` are host functions."""

import struct
from typing import Any

from realpolitik.rules import economy, knowledge, readings
from realpolitik.rules.estimates import blur
from realpolitik.rules.knowledge import Sight
from realpolitik.scripting.bridge.runtime import Runtime, as_lists
from realpolitik.world.pieces import Land, Piece
from realpolitik.world.state import World

#: Orders whose checks read only what everyone knows, even under fog.
_OPEN_ORDERS = frozenset(
    {"declare_war", "state_goal", "revolt", "break_pact", "end_alliance", "end_guarantee"}
    | {"back", "back_down", "join_coalition", "leave_coalition", "research"}
)
#: And those whose checks read the offers between two lands.
_BY_LETTER = frozenset({"offer", "accept", "refuse"})

_OF_MODIFIERS = set(readings.OF_MODIFIERS)


def _veiled(world: World) -> dict[str, set[str]]:
    """The fields, as Lua names them, that can differ from the truth in this game."""
    ruleset, demands = world.ruleset, {"ultimatums", "sent_ultimatums"}
    found: dict[str, set[str]] = {"land": set(), "province": set(), "world": set()}
    for what in ("land", "province"):
        if any(field.secret for field in ruleset.fields(what).values()):
            found[what].add("fields")
    if any(treaty.secret for treaty in ruleset.treaties.values()):
        found["land"].add("treaties")
    if _has_secret_modifiers(world):
        found["land"] |= {"income", "upkeep", "balance", *_OF_MODIFIERS}
    if world.rules.fog:
        found["land"] |= {"gold", "army", "units", "arming", "upkeep", "balance"}
        found["land"] |= demands | _OF_MODIFIERS
        found["province"] |= {"army", "units", "guests", "guest_units", *_OF_MODIFIERS}
        found["world"].add("ultimatums")
    if ruleset.scores:
        found["land"] |= {"score", "score_terms"}
        found["world"] |= {"leaders", "total_score"}
    return found


def _has_secret_modifiers(world: World) -> bool:
    return any(treaty.secret and treaty.modifiers for treaty in world.ruleset.treaties.values())


class Beliefs:
    def __init__(self, runtime: Runtime, world: World) -> None:
        self._runtime, self._world = runtime, world
        self._sight = Sight(world, None)
        #: The copies that the sight has made of lands.
        self._seen: dict[Land, Land] = {}
        runtime.offer(500, self.believed, self.believed_means, self.believed_march)
        runtime.offer(500, self.hidden_order, self.messages, self.reveal)

    def veil(self) -> None:
        """Once the ruleset is whole, in a game that hides something."""
        veiled = {
            what: dict.fromkeys(keys, True) for what, keys in _veiled(self._world).items() if keys
        }
        begin = self._runtime.module("mirror.beliefs").begin
        begin(self._runtime.table(veiled), _has_secret_modifiers(self._world))

    def _look(self, viewer: int, afresh: bool) -> Sight:
        if afresh:
            world = self._world
            land = world.land_by_index[viewer] if viewer >= 0 else Land("", viewer)
            self._sight, self._seen = Sight(world, land), {}
        return self._sight

    def believed(self, viewer: int, afresh: bool, what: str, index: int, name: str) -> Any:
        """None if it is the truth."""
        world, sight = self._world, self._look(viewer, afresh)
        if what == "province":
            province = world.provinces[index]
            if name == "army":
                return sight.garrison(province)
            return self._read(province, sight.province(province), name)
        land = world.land_by_index[index]
        if land not in self._seen:
            self._seen[land] = sight.land(land)
        return self._read(land, self._seen[land], name)

    def believed_means(self, viewer: int, afresh: bool, index: int) -> bytes:
        """A land's gold, army and arming at once, since an AI that reads one reads the rest."""
        land, sight = self._world.land_by_index[index], self._look(viewer, afresh)
        arming = blur(land.arming, sight.troop_factor(land), sight.fog)
        return struct.pack("=3q", sight.gold(land), sight.army(land), arming)

    def _read(self, piece: Piece, seen: Any, name: str) -> Any:
        if seen is piece:
            return None
        if name == "income":
            return economy.income(self._world.rules, seen)
        if name == "upkeep":
            return economy.upkeep(self._world, seen)
        if name == "score":
            return seen.score
        return as_lists(readings.reader(type(piece), name)(self._world, seen))

    def believed_march(self, viewer: int, afresh: bool, id: int) -> dict[str, Any] | None:
        sight, ruleset = self._look(viewer, afresh), self._world.ruleset
        for march in self._world.marches:
            if march.id == id and (seen := sight.march(march)) is not march:
                units = ruleset.complete(seen.units, seen.troops) if march.units else None
                return {"troops": seen.troops, "units": units}
        return None

    def hidden_order(self, viewer: int, index: int, name: str, first: Any) -> str | None:
        """Why the viewer cannot know whether the land could give an order with that argument."""
        world, order = self._world, self._world.ruleset.orders[name]
        asker, land = world.land_by_index[viewer], world.land_by_index[index]
        is_third_party = order.is_toward_other and first != viewer
        if order.mod or name in _OPEN_ORDERS:
            is_known = True
        elif name == "decide" or (name in _BY_LETTER and is_third_party):
            is_known = False
        else:
            is_spied_on = Sight(world, asker).sees_secrets_of(land) and not is_third_party
            is_known = is_spied_on or not knowledge.hides_pieces(world)
        return None if is_known else f"{asker.name} cannot know whether {land.name} could {name}"

    def messages(self, index: int) -> list[int]:
        heard = Sight(self._world, self._world.land_by_index[index]).messages()
        return [event.id for event in heard]

    def reveal(self, index: int, to: int, turns: int) -> None:
        lands = self._world.land_by_index
        knowledge.reveal(self._world, lands[index], lands[to], turns)
