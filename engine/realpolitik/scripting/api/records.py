"""The small read-only tables that the world and its lands lead to."""

from realpolitik.rules import built_in
from realpolitik.scripting.api.declaration import Class
from realpolitik.world.rulebook import MODIFIERS

_LETTER = {
    "id": ("integer", "The id of the event that made it"),
    "land": ("Land", "From whom"),
    "other": ("Land", "To whom"),
    "turn": ("integer", "When it was made"),
    "deadline": ("integer", "The last turn in which it can be answered"),
}

_AMOUNTS = "table<string, integer>"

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
            "attack": ("integer", "What the province that it left adds to its attack"),
            "units": (_AMOUNTS, "Its troops by kind. Kinds that it lacks are left out"),
        },
    ),
    "offer": Class(
        "An offer that stands.",
        {
            **_LETTER,
            "kind": (
                "string",
                "`pact`, `alliance`, `peace`, `submission`, `join_war`, `deal` or a mod's treaty",
            ),
            "enemy": ("Land?", "Against whom, for `join_war`"),
            "provinces": ("Province[]", "All that its clauses cede"),
            "clauses": ("Clause[]", "Each province, sum and vassal: from whom, and to whom"),
            "share": ("integer?", "For `peace`: the percent of the fair settlement in it"),
            "gold": ("integer?", "The sum that one of the two parties is to pay"),
            "payer": ("Land?", "By whom"),
            "vassal": ("Land?", "For `peace`: the party that is to submit"),
            "gives": (f"{_AMOUNTS}?", "The goods that `land` is to hand over"),
            "asks": (f"{_AMOUNTS}?", "Those that `other` is"),
            "message": ("string?", "What was said with it"),
            "is_counter": ("boolean?", "Whether it answers an offer that was refused"),
            "binding": ("boolean?", "For a call: whether refusing it breaks a bond"),
        },
    ),
    "clause": Class(
        "One thing that an offer would pass from one land to another.",
        {
            "kind": ("string", "`province`, `gold` or `vassal`"),
            "giver": ("Land", "Who cedes, pays or submits"),
            "taker": ("Land", "To whom"),
            "province": ("Province?", "Which"),
            "gold": ("integer?", "The sum"),
            "reason": ("string?", "Why it is due, if the rules drafted it"),
        },
    ),
    "war": Class(
        "A war, as it stood when it was asked for.",
        {
            "id": ("integer", "Its number, as in its events' `war`"),
            "attacker": ("Land", "Who began it"),
            "defender": ("Land", "On whom"),
            "attackers": ("Land[]", "Who fights on that side. The first is its leader"),
            "defenders": ("Land[]", "And on this"),
            "attacked": ("Land[]", "Those whose calls bind their allies"),
            "since": ("integer", "The turn in which it began"),
            "ground": ("string?", "`ultimatum`, `claim`, `coalition`, `revolt`, `edit` or a mod's"),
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
            "kind": (
                "string",
                "`reduce_army`, `pay_gold`, `pay_goods`, `cede_province` or `submit`",
            ),
            "province": ("Province?", "The province named"),
            "troops": ("integer?", "The most allowed there"),
            "gold": ("integer?", "The sum demanded"),
            "goods": (f"{_AMOUNTS}?", "The goods demanded"),
            "paid": ("integer", "How much of it has come as gifts"),
            "is_fair": ("boolean", "Whether refusing it gives a ground for war"),
            "is_token": ("boolean", "Whether it is too small to bring a truce"),
        },
    ),
    "treaty": Class(
        "A treaty of a mod's that stands.",
        {
            "kind": ("string", "Its name"),
            "land": ("Land", "Who offered it"),
            "other": ("Land", "Who accepted"),
            "since": ("integer", "The turn in which it was signed"),
            "ends": ("integer?", "Its last turn"),
            "cause": ("integer?", "The id of its `treaty_signed`"),
        },
    ),
    "treaty_type": Class(
        "An entry of `world.treaties`.",
        {"turns": ("integer?", "How long one lasts"), "modifiers": (_AMOUNTS, "For both parties")},
    ),
    "building_type": Class(
        "An entry of `world.buildings`.",
        {
            "cost": ("integer", "Of the first. `price` gives that of the next"),
            "most": ("integer", "In one province"),
            "requires": ("string[]", "Technologies"),
            "modifiers": (_AMOUNTS, "For each level, in its province"),
        },
    ),
    "resource": Class(
        "An entry of `world.resources`, with the keys of `ResourceOptions`.",
        {
            "worth": ("number", ""),
            "rare": ("boolean", ""),
            "need": ("integer", ""),
            "shortage": (_AMOUNTS, ""),
        },
    ),
    "unit": Class(
        "An entry of `world.units`, with the keys of `UnitOptions`. Its sums are the gold alone.",
        {
            **dict.fromkeys(("cost", "upkeep", "strength"), ("integer", "")),
            "terrain": (_AMOUNTS, ""),
            **dict.fromkeys(("beats", "requires"), ("string[]", "")),
        },
    ),
    "mechanic": Class(
        "An order, a treaty or a building that a mod has added, as an AI needs to know it.",
        {
            "kind": ("string", "`order`, `treaty` or `building`"),
            "name": ("string", "As it was declared"),
            "description": ("string", "For people"),
            "place": ("string", "Its `file:line`"),
            "worth": ("(fun(me: Land, ...): number)?", "In gold, for one of its candidates"),
            "candidates": (
                "fun(me: Land): any[][]",
                "Lists of its arguments: the mod's own, or else the 50 nearest lands, the "
                "provinces in and beside `me`, and every choice",
            ),
        },
    ),
    "ai_handle": Class(
        "What `world.ai` gives.",
        {
            "turn": (
                "fun(me: Land)",
                "Plays the land's turn. The first time, it starts that AI, and grants its bonuses "
                "unless the land's own AI has some",
            ),
            "start": ("fun(me: Land): string?", "Starts it sooner, from your own `start`"),
            "bonuses": ("fun(me: Land): table", "What it would grant"),
            "plays": (
                "fun(land: Land): boolean",
                "Whether it is the land's AI, or that one wraps it",
            ),
        },
    ),
    "sieve": Class("What `world.sieve` makes, for `sift` alone.", {}),
    "buildings": Class(
        "What a province has.",
        dict.fromkeys(built_in.ruleset().buildings, ("integer", "Its level")),
    ),
    "modifiers": Class("Changes in percent.", dict.fromkeys(MODIFIERS, ("integer", "0 if none"))),
    "bonuses": Class(
        "Advantages that an AI grants its land.",
        {
            "population_increase": ("number", "Multiplies growth. Default 1"),
            "money_increase": ("number", "Multiplies income. Default 1"),
            "upgrade_province": ("number", "The chance each turn of +1 richness somewhere"),
        },
    ),
    "decision": Class(
        "A decision or a vote that waits for a land's answer.",
        {
            "id": ("integer", "The id of its `decision_asked`"),
            "decision": ("string", "Its name, as `decide` takes it"),
            "land": ("Land", "Who is asked"),
            "text": ("string", "The question, in words"),
            "about": ("table", "As `world.ask` was given it"),
            "options": ("Option[]", "In the mod's order"),
            "default": ("string", "The option that is taken if no answer comes"),
            "deadline": ("integer", "The last turn in which it can be answered"),
            "is_vote": ("boolean", "Whether it was put to a list of lands"),
            "place": ("string", "The `file:line` that declares it"),
        },
    ),
    "option": Class(
        "An answer to a decision. `me:can` says whether it is allowed.",
        {
            "id": ("string", "As `decide` takes it"),
            "label": ("string", "For people"),
            "worth": ("fun(me: Land): number", "In gold. 0 if the mod gave it none"),
        },
    ),
}
