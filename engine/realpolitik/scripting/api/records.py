"""The small read-only tables that the world and its lands lead to."""

from realpolitik.scripting.api.declaration import Class
from realpolitik.world.rulebook import BUILDINGS, MODIFIERS

_LETTER = {
    "id": ("integer", "The id of the event that made it"),
    "land": ("Land", "From whom"),
    "other": ("Land", "To whom"),
    "turn": ("integer", "When it was made"),
    "deadline": ("integer", "The last turn in which it can be answered"),
}

RECORDS = {
    "march": Class(
        "Troops on their way.",
        {
            "id": ("integer", "Unique among marches"),
            "land": ("Land", "Whose"),
            "troops": ("integer", "How many"),
            "province": ("Province", "Where it set out"),
            "to": ("Province", "Where it is going"),
            "at": ("Province", "The last province that it reached"),
            "path": ("Province[]", "The provinces still to enter"),
            "next_step": ("integer", "The turn in which it enters the first of them"),
            "arrival": ("integer", "The turn in which it arrives"),
        },
    ),
    "offer": Class(
        "An offer that stands.",
        {
            **_LETTER,
            "kind": ("string", "`pact`, `alliance`, `peace`, `submission` or `join_war`"),
            "enemy": ("Land?", "Against whom, for `join_war`"),
            "provinces": ("Province[]", "For `peace`: each goes to the party that lacks it"),
            "gold": ("integer?", "For `peace`: the sum to be paid"),
            "payer": ("Land?", "By whom"),
            "vassal": ("Land?", "For `peace`: the party that is to submit"),
        },
    ),
    "war": Class(
        "A war, as it stood when it was asked for.",
        {
            "id": ("integer", "Its number, as in its events' `war`"),
            "attacker": ("Land", "Who began it"),
            "defender": ("Land", "On whom"),
            "attackers": ("Land[]", "Who still fights on that side"),
            "defenders": ("Land[]", "And on this"),
            "since": ("integer", "The turn in which it began"),
            "ground": ("string?", "`ultimatum`, `coalition` or `revolt`"),
            "goal": ("string", "What the attacker says that it is for"),
            "province": ("Province?", "The province at issue"),
            "losses": ("table<Land, integer>", "Troops lost"),
            "score": ("integer", "From -100 to 100, for the attackers"),
        },
    ),
    "ultimatum": Class(
        "A demand that stands.",
        {
            **_LETTER,
            "kind": ("string", "`reduce_army`, `pay_gold`, `cede_province` or `submit`"),
            "province": ("Province?", "The province named"),
            "troops": ("integer?", "The most allowed there"),
            "gold": ("integer?", "The sum demanded"),
            "paid": ("integer", "How much of it has come as gifts"),
        },
    ),
    "sieve": Class("What `world.sieve` makes, for `sift` alone.", {}),
    "buildings": Class("What a province has.", dict.fromkeys(BUILDINGS, ("integer", "Its level"))),
    "modifiers": Class("Changes in percent.", dict.fromkeys(MODIFIERS, ("integer", "0 if none"))),
    "bonuses": Class(
        "Advantages that an AI grants its land.",
        {
            "population_increase": ("number", "Multiplies growth. Default 1"),
            "money_increase": ("number", "Multiplies income. Default 1"),
            "upgrade_province": ("number", "The chance each turn of +1 richness somewhere"),
        },
    ),
}
