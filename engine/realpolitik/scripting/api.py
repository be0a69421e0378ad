"""The Lua API, declared once. The mirror's fields, editor stubs and the reference come from here.

Types are written as LuaLS writes them.
"""

from dataclasses import dataclass, field

from realpolitik.world.rulebook import BUILDINGS, MODIFIERS


@dataclass(frozen=True)
class Function:
    parameters: dict[str, str]
    returns: tuple[str, ...]
    meaning: str


@dataclass(frozen=True)
class Class:
    meaning: str
    #: Name, then type and meaning.
    fields: dict[str, tuple[str, str]]
    functions: dict[str, Function] = field(default_factory=dict)


LAND, PROVINCE = "Land|string", "Province|string"
OUTCOME = ("boolean", "string?")

MOMENTS = {
    "mods_loaded": "Every mod has loaded and every setting is final. Runs again whenever a save is "
    "loaded, so use it to check settings and to build tables from them, and store nothing",
    "game_start": "Once, before the first turn",
    "turn_start": "After the turn's edits and scripted orders, before any land moves",
    "turn_end": "After everything else in the turn",
}

#: Stock globals that mods do not get. They read as nil; any other undefined global is an error.
WITHHELD = (
    *("io", "os", "debug", "package", "python", "coroutine", "collectgarbage", "warn"),
    *("load", "loadfile", "loadstring", "dofile", "unpack", "getfenv", "setfenv", "jit", "bit32"),
)

_LAND = Class(
    "A land. An AI's `me` is one. It can be stored, used as a key, and joined to text as its id.",
    {
        "id": ("string", "As in the scenario"),
        "name": ("string", "For people"),
        "alive": ("boolean", "False once it has fallen"),
        "ai": ("string", "The name of its AI"),
        "personality": ("string?", "As in the scenario"),
        "capital": ("Province?", "Moves to its most populous province if lost"),
        "gold": ("integer", "Its treasury"),
        "income": ("integer", "Gold each turn, after tribute and before upkeep"),
        "upkeep": ("integer", "Gold that its troops cost each turn"),
        "army": ("integer", "All its troops: at home, with allies and on the march"),
        "population": ("integer", "Its people"),
        "score": ("integer", "Its provinces' richness and building levels"),
        "provinces": ("Province[]", "What it owns"),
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
        "overlord": ("Land?", "The land whose vassal it is"),
        "vassals": ("Land[]", "Its vassals, who are among its allies"),
        "guarantees": ("Land[]", "Lands that it guarantees"),
        "guarantors": ("Land[]", "Lands that guarantee it"),
        "coalition": ("Land[]", "The members of the coalition against it"),
        "coalitions": ("Land[]", "Lands against which it has joined a coalition"),
        "reputation": ("integer", "What everyone knows of it: 0 is blameless"),
        "reputation_terms": ("table<string, integer>", "The parts of that, by label"),
        "weariness": ("integer", "From 0 to 100: how much its wars have worn it"),
        "technologies": ("table<string, true>", "What it has learned"),
        "researching": ("string?", "What its labs work on"),
        "research_done": ("integer", "Research done toward that"),
        "institution": ("string?", "Its form of government"),
        "modifiers": ("Modifiers", "The sum of its technologies' and institution's"),
        "bonuses": ("Bonuses", "What its AI grants it"),
        "memory": ("table", "Its AI's own data. Writable, and saved"),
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
        "opinion": Function({"other": LAND}, ("integer",), "What it thinks of the other land"),
        "opinion_terms": Function(
            {"other": LAND}, ("table<string, integer>",), "The parts of that, by label"
        ),
        "war": Function({"other": LAND}, ("War?",), "The war in which the two fight each other"),
        "war_score": Function(
            {"other": LAND}, ("integer?",), "That war's score for its own side, from -100 to 100"
        ),
        "can": Function(
            {"order": "OrderName", "...": "any"}, OUTCOME, "A dry run of an order, for any land"
        ),
        "price": Function(
            {"what": 'Building|"settle"', "province?": PROVINCE},
            ("integer",),
            "Gold for the next such building in a province, or for settling one more",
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

_PROVINCE = Class(
    "A province. It can be stored, used as a key, and joined to text as its id.",
    {
        "id": ("string", "As in the scenario"),
        "name": ("string", "For people"),
        "sea": ("boolean", "Sea is crossed, never owned"),
        "owner": ("Land?", "Nil for sea and for undeveloped land"),
        "army": ("integer", "The owner's troops here, or the natives"),
        "guests": ("table<Land, integer>", "Troops of the owner's allies"),
        "population": ("integer", "Its people"),
        "richness": ("integer", "Its worth in gold and score"),
        "buildings": ("Buildings", "The level of each"),
        "borders": ("Province[]", "The provinces beside it"),
    },
)

_WORLD = Class(
    "The game as it stands. Arrays of lands and provinces are always in the order of their ids.",
    {
        "turn": ("integer", "The turn being played; between turns, the last one played"),
        "first_turn": ("integer", "The number of the first turn"),
        "horizon": ("integer", "The scenario's last turn. A game may be played past it"),
        "difficulty": ("string", "Its name"),
        "player": ("Land?", "The player's land"),
        "lands": ("Land[]", "All lands, fallen ones too"),
        "living": ("Land[]", "The lands that have not fallen"),
        "provinces": ("Province[]", "All provinces, sea too"),
        "marches": ("March[]", "Every land's marches, oldest first"),
        "wars": ("War[]", "The wars being fought, oldest first"),
        "rules": ("Rules", "The scenario's `[rules]`"),
        "technologies": ("table<string, Technology>", "By name"),
        "institutions": ("table<string, Institution>", "By name"),
    },
    {
        "land": Function({"id": LAND}, ("Land",), "The land with that id"),
        "province": Function({"id": PROVINCE}, ("Province",), "The province with that id"),
        "event": Function({"id": "integer"}, ("Event?",), "An earlier event, such as a `cause`"),
        "distance": Function(
            {"from": PROVINCE, "to": PROVINCE},
            ("integer?",),
            "Turns between two provinces on the bare map, whoever owns the way",
        ),
        "crossing": Function(
            {"from": PROVINCE, "to": PROVINCE},
            ("integer?",),
            "Turns to cross the border between two provinces; nil if they have none",
        ),
        "sieve": Function(
            {"ranges": "number[][]"},
            ("Sieve",),
            "For `sift`: passes the rolls in any of these ranges, each `{ from, to }` and without "
            "its end. Make it once, and keep it in a local",
        ),
        "cut": Function(
            {
                "sources": "Province[]",
                "sinks": "Province[]",
                "capacities": "table<Province, integer>",
            },
            ("Province[]?", "integer?"),
            "A minimum cut and the maximum flow. Only provinces in `capacities` can be passed. Of "
            "equal cuts it gives the one nearest the sources, and nil if a source borders a sink",
        ),
        "remember": Function(
            {"impression": "Impression"},
            (),
            "Adds to an opinion or a reputation. In a handler, or in an AI's turn with `land = me`",
        ),
        "edit": Function(
            {"changes": "Edit"},
            OUTCOME,
            "Changes a province or a land, as `[[edits]]` does. Only in `mod.on` handlers",
        ),
    },
)

_MOD = Class(
    "A mod's own handle. Only `emit`, `caller` and `hint` work once it has loaded.",
    {
        "name": ("string", "From its `mod.toml`, else its file or folder"),
        "storage": ("table", "Its own data. Writable, and saved"),
    },
    {
        "settings": Function(
            {"defaults": "table"},
            ("table",),
            "Declares settings, reachable as `--set MOD.KEY=VALUE`, and gives their final values. "
            "A further call adds to the same table, in which a key that was not declared is nil",
        ),
        "set": Function(
            {"key": "string", "value": "any"},
            (),
            "Sets another mod's setting, or a key of the scenario",
        ),
        "ai": Function({"name": "string", "ai": "AI"}, (), "Declares an AI"),
        "on": Function(
            {"name": "EventName|string", "handler": "fun(event: Event)"},
            (),
            "Calls `handler` after each such event, or at each such moment",
        ),
        "event": Function(
            {"name": "string", "options?": "EventOptions"},
            (),
            "Declares a type of event. It can have `land`, `other`, `province`, `kind`, `reason` "
            "and `cause` as it is",
        ),
        "emit": Function(
            {"name": "string", "fields?": "table"},
            ("integer",),
            "Adds a declared event, or `strategy_changed`, to the history, and gives its id",
        ),
        "technology": Function(
            {"name": "string", "technology": "Technology"}, (), "Adds or replaces a technology"
        ),
        "institution": Function(
            {"name": "string", "institution": "Institution"}, (), "Adds or replaces an institution"
        ),
        "difficulty": Function({"name": "string"}, (), "Makes a further difficulty valid"),
        "counter": Function(
            {"group": "string", "name": "string"},
            ("fun()",),
            "Gives a function that counts an occurrence, so that `batch` can say what never occurs",
        ),
        "caller": Function(
            {}, ("string",), "`file:line` of the other mod that is calling this one, for notes"
        ),
        "hint": Function(
            {"word": "string", "known": "table<string, any>"},
            ("string",),
            "The tail of an error message: the key of `known` that was probably meant",
        ),
    },
)

_LETTER = {
    "id": ("integer", "The id of the event that made it"),
    "land": ("Land", "From whom"),
    "other": ("Land", "To whom"),
    "turn": ("integer", "When it was made"),
    "deadline": ("integer", "The last turn in which it can be answered"),
}

CLASSES = {
    "mod": _MOD,
    "world": _WORLD,
    "land": _LAND,
    "province": _PROVINCE,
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

#: Tables that a mod passes in.
ARGUMENTS = {
    "AI": Class(
        "What `mod.ai` takes.",
        {
            "turn": ("fun(me: Land)", "Gives the land's orders for this turn"),
            "start": (
                "(fun(me: Land): string?)?",
                "Once, on taking charge of a land. May return what is wrong with its `memory`",
            ),
            "bonuses": ("table|(fun(me: Land): table)?", "Any fields of `Bonuses`, asked for once"),
            "description": ("string?", "For `list ais`"),
        },
    ),
    "Impression": Class(
        "What `world.remember` takes.",
        {
            "land": (f"{LAND}?", "Who remembers it. Without one, everyone does: it is reputation"),
            "other": (LAND, "Whom it concerns"),
            "label": ("string", "Values with one label add up, to at most 100 either way"),
            "value": ("integer", "Below 0 for a grievance"),
            "turns": ("integer?", "How long it takes to fade. Default: the rule `fade_turns`"),
        },
    ),
    "EventOptions": Class(
        "What `mod.event` takes.",
        {
            "text": ("string?", 'Its sentence in the chronicle: `"Plague strikes {province}."`'),
            "fields": (
                "table<string, string>?",
                "Each one's type: `land`, `province`, `integer`, `number`, `string` or `boolean`",
            ),
            "description": ("string?", "What it means"),
        },
    ),
}
