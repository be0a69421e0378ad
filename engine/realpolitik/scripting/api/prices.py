"""The methods by which a land asks what things cost."""

from realpolitik.scripting.api.declaration import PROVINCE, Function

PRICES = {
    "price": Function(
        {"what": 'Building|"settle"|"adopt"|"recruit"|string', "province?": PROVINCE},
        ("integer",),
        "Gold for the next such building in a province (with no province, for a first one), for "
        "settling one more province, for adopting an institution, or for one `troop_unit` of "
        "recruits, or of a kind of unit. `world.costs` has the goods",
    ),
    "upkeep_of": Function(
        {"troops": "number", "province?": PROVINCE},
        ("number",),
        "Gold each turn for so many troops, with its modifiers and those of an own province in "
        "which they stand. It is not rounded",
    ),
}
