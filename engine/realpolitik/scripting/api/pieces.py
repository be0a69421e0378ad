"""Lands and provinces."""

from types import UnionType
from typing import Any, get_args

from realpolitik.scripting.api.declaration import LAND, OUTCOME, PROVINCE, Class, Function
from realpolitik.world.attributes import shown
from realpolitik.world.pieces import Land, Province

_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string"}
_ENDS = ("table<string, integer>", "By label, the last turn of those that run out")
_TERMS = ("table<string, table<string, integer>>", "The parts of those, by modifier and label")


def _attributes(piece: type) -> dict[str, tuple[str, str]]:
    def lua_type(hint: Any) -> str:
        bare, *none = get_args(hint) if isinstance(hint, UnionType) else [hint]
        return _TYPES.get(bare, bare.__name__) + "?" * len(none)

    return {
        attribute.lua_name: (
            attribute.state.lua_type or lua_type(attribute.hint),
            attribute.state.meaning,
        )
        for attribute in shown(piece)
    }


LAND_CLASS = Class(
    "A land. An AI's `me` is one. It can be stored, used as a key, and joined to text as its id.",
    {
        "id": ("string", "As in the scenario"),
        **_attributes(Land),
        "home": ("Province?", "Its first capital"),
        "income": ("integer", "Gold each turn, after tribute and before upkeep"),
        "upkeep": ("integer", "Gold that its troops cost each turn"),
        "army": ("integer", "All its troops: at home, with allies and on the march"),
        "units": ("Units", "Its `army` by kind"),
        "yields": ("Goods", "What its provinces yield each turn"),
        "balance": ("Goods", "That, less its needs and its troops' upkeep"),
        "population": ("integer", "Its people"),
        "score": ("integer", "What its provinces are worth, with its `score_terms`"),
        "provinces": ("Province[]", "What it holds"),
        "neighbours": ("Land[]", "Lands with a province beside one of its own"),
        "enemies": ("Land[]", "Lands at war with it"),
        "allies": ("Land[]", "Its allies"),
        "partners": ("Land[]", "Lands with which it has a pact, an alliance or a truce"),
        "offers": ("Offer[]", "Offers that wait for its answer, oldest first"),
        "offerers": ("Land[]", "The lands that made them, each once"),
        "calls": ("Offer[]", "Those of its `offers` that are calls to `join_war`"),
        "sent_offers": ("Offer[]", "Its own offers that stand"),
        "ultimatums": ("Ultimatum[]", "Demands made of it, oldest first"),
        "sent_ultimatums": ("Ultimatum[]", "Its own demands that stand"),
        "decisions": ("Decision[]", "Decisions and votes that wait for its answer, oldest first"),
        "messages": ("Event[]", "What it has heard or said with `say`, in this turn and the last"),
        "vassals": ("Land[]", "Its vassals, who are among its allies"),
        "guarantees": ("Land[]", "Lands that it guarantees"),
        "guarantors": ("Land[]", "Lands that guarantee it"),
        "coalition": ("Land[]", "The members of the coalition against it"),
        "coalitions": ("Land[]", "Lands against which it has joined a coalition"),
        "reputation": ("integer", "What everyone knows of it: 0 is blameless"),
        "reputation_terms": ("table<string, integer>", "The parts of that, by label"),
        "treaties": ("Treaty[]", "Its treaties of mods', oldest first"),
        "modifiers": (
            "Modifiers",
            "The sum of its technologies', institution's, treaties' and labels'",
        ),
        "modifier_terms": _TERMS,
        "modifier_ends": _ENDS,
        "memory": ("table", "Its AI's own data. Writable, saved, and empty to any other AI"),
        "traced": ("boolean", "Whether `why` is listening: use it only to skip costly notes"),
    },
    {
        "relation": Function(
            {"other": LAND}, ("RelationState",), "`neutral`, `pact`, `alliance`, `truce` or `war`"
        ),
        "relation_since": Function(
            {"other": LAND}, ("integer?",), "The turn in which their war or treaty began"
        ),
        "relation_ends": Function(
            {"other": LAND}, ("integer?",), "The last turn of their pact or truce"
        ),
        "has_ground": Function(
            {"other": LAND}, ("string?",), "The ground that a war on the other land would have"
        ),
        "backers": Function(
            {"enemy": LAND}, ("Land[]",), "Who has taken its side in a crisis with that land"
        ),
        "claims": Function({"province": PROVINCE}, ("boolean",), "Whether it is among `claims`"),
        "levy": Function(
            {"province": PROVINCE},
            ("integer",),
            "The most that it can still recruit there in this turn, gold aside",
        ),
        "has_treaty": Function(
            {"other": LAND, "kind": "TreatyName"},
            ("boolean",),
            "Whether the two have that treaty of a mod's",
        ),
        "opinion": Function({"other": LAND}, ("integer",), "What it thinks of the other land"),
        "opinion_terms": Function(
            {"other": LAND}, ("table<string, integer>",), "The parts of that, by label"
        ),
        "war": Function({"other": LAND}, ("War?",), "The war in which the two fight each other"),
        "war_score": Function(
            {"other": LAND}, ("integer?",), "That war's score for its own side, from -100 to 100"
        ),
        "can": Function(
            {"order": "OrderName", "...": "any"},
            OUTCOME,
            "A dry run of an order. For another land, it is false if that cannot be known",
        ),
        "forbidden": Function(
            {"order": "OrderName", "...": "any"},
            ("string?",),
            "Why a mod forbids that order, whatever else may stand in its way. It is cheap",
        ),
        "price": Function(
            {"what": 'Building|"develop"|"settle"|"adopt"|"recruit"|string', "province?": PROVINCE},
            ("integer",),
            "Gold for the next such building in a province (with no province, for a first one), "
            "for developing a province, for settling one more province, for adopting an "
            "institution, or for one `troop_unit` of recruits, or of a kind of unit. "
            "`world.costs` has the goods",
        ),
        "clauses": Function(
            {"other": LAND, "terms": "table"},
            ("Clause[]?", "string?"),
            "The clauses that an offer to the other land with those terms would have, or else "
            "why the terms make no sense. To an enemy, `{ share = 100 }` gives the fair "
            "settlement",
        ),
        "upkeep_of": Function(
            {"troops": "number", "province?": PROVINCE},
            ("number",),
            "Gold each turn for so many troops, with its modifiers and those of an own province "
            "in which they stand. It is not rounded",
        ),
        "route": Function(
            {"from": PROVINCE, "to": PROVINCE},
            ("Province[]?", "integer?"),
            "The provinces that its march would enter, ending in `to`, and the turns needed",
        ),
        "approaches": Function(
            {"other": LAND},
            ("Province[]",),
            "The other land's provinces on which it could march; empty if it is out of reach",
        ),
        "nearest": Function(
            {"count": "integer"},
            ("Land[]",),
            "The living lands whose first capitals are fewest borders from its own, nearest first",
        ),
        "roll": Function(
            {"purpose": "string", "other?": "Land|Province|string|number"},
            ("number",),
            "A number in [0, 1), fixed by the seed, the turn, this land and the arguments",
        ),
        "rolls": Function(
            {"purpose": "string", "others": "(Land|Province|string|number)[]"},
            ("number[]",),
            "`roll` for each of `others`",
        ),
        "sift": Function(
            {"purpose": "string", "sieve": "Sieve", "...": "Land[]"},
            ("Land[]", "number[]"),
            "The other lands in these lists for which its `roll` passes the sieve, each once, and "
            "those rolls. For rare chances, it is several times faster than `rolls`",
        ),
        "note": Function(
            {"...": "any"},
            (),
            "Records a step of reasoning for `why`. The arguments are joined as text; the first "
            "other land among them is whom it concerns, and a table is kept as details",
        ),
    },
)

PROVINCE_CLASS = Class(
    "A province. It can be stored, used as a key, and joined to text as its id.",
    {
        "id": ("string", "As in the scenario"),
        "name": ("string", "For people"),
        "sea": ("boolean", "Sea is crossed, never owned"),
        **_attributes(Province),
        "sovereign": ("Land?", "Whose it is: its owner, unless that only occupies it"),
        "claims": ("Land[]", "Who began with it, has long had it, or is given a claim"),
        "modifiers": ("Modifiers", "What its buildings and labels add, here, to a land's"),
        "modifier_terms": _TERMS,
        "modifier_ends": _ENDS,
        "borders": ("Province[]", "The provinces beside it"),
    },
)
