"""The methods by which a land asks what things cost, and what terms would come to."""

from realpolitik.scripting.api.declaration import LAND, PROVINCE, Function

PRICES = {
    "price": Function(
        {"what": 'Building|"develop"|"settle"|"adopt"|"recruit"|string', "province?": PROVINCE},
        ("integer",),
        "Gold for the next such building in a province (with no province, for a first one), for "
        "developing a province, for "
        "settling one more province, for adopting an institution, or for one `troop_unit` of "
        "recruits, or of a kind of unit. `world.costs` has the goods",
    ),
    "clauses": Function(
        {"other": LAND, "terms": "table"},
        ("Clause[]?", "string?"),
        "The clauses that an offer to the other land with those terms would have, or else why the "
        "terms make no sense. To an enemy, `{ share = 100 }` gives the fair settlement",
    ),
    "upkeep_of": Function(
        {"troops": "number", "province?": PROVINCE},
        ("number",),
        "Gold each turn for so many troops, with its modifiers and those of an own province in "
        "which they stand. It is not rounded",
    ),
}
