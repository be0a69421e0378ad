"""The methods by which a land asks what things cost."""

from realpolitik.scripting.api.declaration import PROVINCE, Function

PRICES = {
    "price": Function(
        {"what": 'Building|"settle"', "province?": PROVINCE},
        ("integer",),
        "Gold for the next such building in a province, or for settling one more",
    ),
}
