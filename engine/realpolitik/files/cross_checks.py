"""The checks of a scenario that span entries: names that must exist, facts that must agree."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from realpolitik.files.toml_lines import KeyPath
from realpolitik.files.type_check import INVALID, Report, check_plain, shown
from realpolitik.rules import built_in, edits, fields, orders
from realpolitik.rules.edits import keys
from realpolitik.support import suggestions
from realpolitik.support.limits import Limits
from realpolitik.world.rulebook import Rules
from realpolitik.world.ruleset import Ruleset

Table = dict[str, Any]

# Suggestions cost a pass over every id, and nobody reads more than this many.
MOST_SUGGESTIONS = 50
_BUILT_IN = built_in.ruleset()
_OF_DRY_LAND = ("owner", "population", "army", "richness", "buildings", "claims", "units", "yields")


class Declared(NamedTuple):
    """What is known once a game's mods have loaded."""

    ruleset: Ruleset
    #: Whether a mod may found lands, so that an unknown id need be no mistake.
    founds_lands: bool


class References:
    """Checks tidied data, and mends in place references that differ only in case or spaces.

    Without `declared` the mods have yet to load, and a name that one of them may add goes to
    `doubts` rather than to `report`.
    """

    def __init__(
        self, data: Table, report: Report, limits: Limits, declared: Declared | None = None
    ) -> None:
        self.data, self.report, self.limits = data, report, limits
        self.doubts: list[tuple[KeyPath, str]] = []
        self._doubt = report if declared else lambda *doubt: self.doubts.append(doubt)
        self._is_final = bool(declared)
        self._mods_found_lands = bool(declared and declared.founds_lands)
        self.known: dict[str, Table] = {
            "land": data.get("lands", {}),
            "province": data.get("provinces", {}),
        }
        self.first_turn: int = data.get("first_turn", 1)
        rules = msgspec.convert(data.get("rules", {}), Rules)
        self.ruleset = declared.ruleset if declared else built_in.ruleset(rules)
        self._folded: dict[str, dict[str, str | None]] = {}
        self._suggestions = 0

    def check(self) -> None:
        for section in ("lands", "provinces"):
            if self.data.get(section) == {}:
                self.report((section,), f"is empty; add an entry such as [{section}.aria]")
            for name in self.data.get(section, {}):
                if not name.strip() or not name.isprintable():
                    self.report((section, name), "an id must be visible text")
        self._name(self.data, "player", "land", ())
        check_plain(self.data.get("set", {}), ("set",), self.report, self.limits)
        for path, province in self._entries("provinces"):
            self._province(province, path)
        for path, land in self._entries("lands"):
            self._land(land, path)
        self._bonds(self._relations())
        self.expect_founded(edit for _, edit in self._entries("edits"))
        for path, order in self._entries("orders"):
            self.order(order, path)
        for path, edit in self._entries("edits"):
            self._edit(edit, path)

    def expect_founded(self, edits: Iterable[Table]) -> None:
        """From here on, the lands that these edits found can be named."""
        if founded := {edit["new_land"]["id"]: INVALID for edit in edits if "new_land" in edit}:
            self.known["land"] = founded | self.known["land"]
            self._folded.pop("land", None)

    def _entries(self, section: str) -> Iterator[tuple[KeyPath, Table]]:
        entries = self.data.get(section, ())
        for key, entry in entries.items() if isinstance(entries, dict) else enumerate(entries):
            if entry is not INVALID:
                yield (section, key), entry

    def _resolve(self, word: str, kind: str) -> str | None:
        if word in self.known[kind]:
            return word
        if kind not in self._folded:
            folded = self._folded[kind] = {}
            for name in self.known[kind]:
                key = suggestions.folded(name)
                folded[key] = None if key in folded else name
        return self._folded[kind].get(suggestions.folded(word))

    def _name(
        self, holder: Any, key: str | int, kind: str, path: KeyPath, report: Report | None = None
    ) -> str | None:
        word = holder.get(key) if isinstance(holder, dict) else holder[key]
        if not isinstance(word, str) or (word == "" and key in ("owner", "overlord")):
            return None
        if name := self._resolve(word, kind):
            holder[key] = name
        elif self.known[kind]:
            self._suggestions += 1
            known = self.known[kind] if self._suggestions <= MOST_SUGGESTIONS else ()
            (report or self.report)((*path, key), suggestions.unknown(kind, word, known))
        return name

    def _names(
        self, entry: Table, key: str, kind: str, path: KeyPath, report: Report | None = None
    ) -> list[str | None]:
        words = entry.get(key, ())
        return [self._name(words, at, kind, (*path, key), report) for at in range(len(words))]

    def _province(self, province: Table, path: KeyPath) -> None:
        self._name(province, "owner", "land", path)
        for key in filter(province.get, _OF_DRY_LAND) if province.get("sea") else ():
            self.report((*path, key), f"sea has no {key}; remove that, or 'sea'")
        self._buildings(province, path)
        self._fields(province, "province", path)
        self._named(province, "units", self.ruleset.units, "kind of unit", path)
        # A map may say what a province yields, whether or not a mod has any use for it.
        self._named(province, "yields", self.ruleset.resources, None, path)
        self._names(province, "claims", "land", path)
        borders, known = province.get("borders", ()), self.known["province"]
        for at, border in enumerate(borders):
            if isinstance(border, dict):
                other = self._name(border, "to", "province", (*path, "borders", at))
            elif border in known:
                other = border
            else:
                other = self._name(borders, at, "province", (*path, "borders"))
            if other == path[1]:
                self.report((*path, "borders", at), "a province cannot border itself; remove it")
            elif other and isinstance(border, dict):
                self._same_both_ways(border, str(path[1]), (*path, "borders", at))

    def _same_both_ways(self, border: Table, here: str, path: KeyPath) -> None:
        there = self.known["province"][border["to"]]
        if there is INVALID or here < border["to"]:
            return
        for back in there.get("borders", ()):
            if isinstance(back, dict) and back["to"] == here and back["turns"] != border["turns"]:
                turns = f"{border['turns']} turns here and {back['turns']} from {border['to']}"
                self.report(path, f"takes {turns}; give the turns on one side only")

    def _buildings(self, entry: Table, path: KeyPath) -> None:
        levels = entry.get("buildings", {})
        for word in [word for word, level in levels.items() if level is not INVALID]:
            name = suggestions.folded(word)
            name = name if name in _BUILT_IN.buildings else word
            levels[name] = levels.pop(word)
            if mistake := edits.overbuilt(self.ruleset, {name: levels[name]}):
                is_known = name in self.ruleset.buildings
                (self.report if is_known else self._doubt)((*path, "buildings", name), mistake)

    def _named(
        self, entry: Table, key: str, known: Collection[str], what: str | None, path: KeyPath
    ) -> None:
        """The names in a table of amounts. Without `what`, only a near miss is a mistake."""
        amounts = entry.get(key)
        for word in list(amounts) if isinstance(amounts, dict) else ():
            if name := suggestions.same_name(word, known):
                entry[key][name] = entry[key].pop(word)
            elif what or not self._is_final or "did you mean" in suggestions.hint(word, known):
                mistake = suggestions.unknown(what or "resource", word, known)
                self._doubt((*path, key, word), mistake)

    def _fields(self, entry: Table, piece: str, path: KeyPath) -> None:
        for name, value in entry.get("fields", {}).items():
            check_plain(value, (*path, "fields", name), self.report, self.limits)
            if mistake := fields.mistake(self.ruleset, piece, name, value, self.known):
                self._doubt((*path, "fields", name), mistake)

    def _land(self, land: Table, path: KeyPath) -> None:
        check_plain(land.get("memory", {}), (*path, "memory"), self.report, self.limits)
        self._fields(land, "land", path)
        self._named(land, "stocks", self.ruleset.resources, "resource", path)
        capital = self._name(land, "capital", "province", path)
        province = self.known["province"].get(capital or "", INVALID)
        owner = path[1] if province is INVALID else province.get("owner")
        # An owner that does not exist has been reported already.
        if owner != path[1] and (not owner or owner in self.known["land"]):
            message = f"{capital} belongs to {owner or 'nobody'}"
            self.report((*path, "capital"), f"{message}; choose a province that {path[1]} owns")

    def _relations(self) -> dict[frozenset[str], tuple[str, int | None]]:
        states: dict[frozenset[str], tuple[str, int | None]] = {}
        for path, relation in self._entries("relations"):
            a, b = self._names(relation, "between", "land", path)
            state, turns = relation["state"], relation.get("turns")
            if turns is not None and state not in ("pact", "truce"):
                self.report((*path, "turns"), f"only a pact or a truce runs out, not {state}")
            if a and a == b:
                self.report((*path, "between"), "name two different lands")
            elif a and b:
                earlier = states.setdefault(frozenset((a, b)), (state, turns))
                if earlier != (state, turns):
                    message = f"contradicts an earlier entry, where {a} and {b} have '{earlier[0]}'"
                    self.report(path, f"{message}; a pair has one relation, so remove one of them")
        return states

    def _bonds(self, states: dict[frozenset[str], tuple[str, int | None]]) -> None:
        lands = {str(path[1]): land for path, land in self._entries("lands")}
        lords = {
            id: self._name(land, "overlord", "land", ("lands", id)) for id, land in lands.items()
        }
        allies = [pair for pair, (state, _) in states.items() if state == "alliance"]
        for id, land in lands.items():
            if lord := lords[id]:
                pair = frozenset((id, lord))
                others = [alliance for alliance in allies if id in alliance and alliance != pair]
                if lords.get(lord) or states.get(pair, ("alliance",))[0] != "alliance" or others:
                    message = "a vassal's one ally is its overlord, who is no vassal itself"
                    self.report(("lands", id, "overlord"), f"{message}; change it or [[relations]]")
            for at, other in enumerate(self._names(land, "guarantees", "land", ("lands", id))):
                at_war = states.get(frozenset((id, other or "")), ("",))[0] == "war"
                if other and (other == id or lord or lords.get(other) or at_war):
                    message = "a guarantee is between two free lands that are not at war"
                    self.report(("lands", id, "guarantees", at), message)
            for word in list(land.get("opinions", ())):
                if other := self._name({word: word}, word, "land", ("lands", id, "opinions")):
                    land["opinions"][other] = land["opinions"].pop(word)

    def _turn(self, entry: Table, path: KeyPath) -> None:
        turn = entry.get("turn")
        if turn is None:
            self.report(path, "'turn' is missing")
        elif not isinstance(turn, int) or isinstance(turn, bool):
            self.report((*path, "turn"), f"expected a whole number, not {shown(turn)}")
        elif turn < self.first_turn:
            message = f"turn {turn} is never played: the first to come is {self.first_turn}"
            self.report((*path, "turn"), message)

    def order(self, order: Table, path: KeyPath) -> None:
        for key, value in order.items():
            if isinstance(value, float) and value.is_integer():
                order[key] = int(value)
        self._turn(order, path)
        types: Table = {"land": "land"}
        if name := suggestions.same_name(str(order.get("order")), self.ruleset.orders):
            order["order"] = name
            types |= self.ruleset.orders[name].parameters
            choices = self.ruleset.choices(self.ruleset.orders[name])
            for key, kind in types.items():
                if isinstance(word := order.get(key), str) and kind in self.known:
                    order[key] = self._resolve(word, kind) or word
                elif isinstance(word, list) and kind == "provinces":
                    order[key] = [self._resolve(str(id), "province") or id for id in word]
                elif isinstance(word, str) and key in choices:
                    order[key] = suggestions.same_name(word, choices[key]) or word
        given = {key: value for key, value in order.items() if key != "turn"}
        check_plain(given, path, self._doubt, self.limits)
        is_settled = name in _BUILT_IN.orders
        for key, mistake in orders.mistakes(self.ruleset, given, *self.known.values()):
            is_name = isinstance(order.get(key), str) and types.get(key) in ("land", "string")
            is_name |= types.get(key) == "goods"
            if not (is_name and types[key] == "land" and self._mods_found_lands):
                report = self.report if is_settled and not is_name else self._doubt
                report((*path, key) if key else path, mistake)

    def _edit(self, edit: Table, path: KeyPath) -> None:
        self._turn(edit, path)
        # A mod may have founded the land by then.
        doubt = (lambda *_: None) if self._mods_found_lands else self._doubt
        for key in ("land", "owner", "overlord"):
            self._name(edit, key, "land", path, doubt)
        self._names(edit, "between", "land", path, doubt)
        new = edit.get("new_land", {})
        self._name(new, "capital", "province", (*path, "new_land"))
        self._names(new, "provinces", "province", (*path, "new_land"))
        self._buildings(edit, path)
        name = self._name(edit, "province", "province", path)
        province = self.known["province"].get(name or "", INVALID)
        if province is not INVALID and province.get("sea") and "fields" not in edit:
            self.report((*path, "province"), f"{name} is sea, which has nothing to edit")
        try:
            whole = msgspec.convert({key: edit[key] for key in edit.keys() - {"turn"}}, keys.Edit)
        except msgspec.ValidationError:
            return  # That has been reported.
        if mistake := keys.malformed(whole):
            self.report(path, mistake)
        for mistake in edits.misnamed(self.ruleset, whole, self.known):
            self._doubt(path, mistake)
