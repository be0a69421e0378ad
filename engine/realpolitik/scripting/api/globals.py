"""What a mod begins with: `world` and `mod`."""

from realpolitik.scripting.api.declaration import LAND, OUTCOME, PROVINCE, Class, Function

MOMENTS = {
    "mods_loaded": "Every mod has loaded and every setting is final. Runs again whenever a save is "
    "loaded, so use it to check settings and to build tables from them, and store nothing",
    "game_start": "Once, before the first turn",
    "turn_start": "After the turn's edits and scripted orders, before any land moves",
    "land_turn": "For each living land, just before its AI. The handler gets the land, and may "
    "give its orders",
    "turn_end": "After everything else in the turn",
}

#: Stock globals that mods do not get. They read as nil; any other undefined global is an error.
WITHHELD = (
    *("io", "os", "debug", "package", "python", "coroutine", "collectgarbage", "warn"),
    *("load", "loadfile", "loadstring", "dofile", "unpack", "getfenv", "setfenv", "jit", "bit32"),
)

_SUMS = "table<string, table<string, integer>>"

WORLD = Class(
    "The game as it stands. Arrays of lands and provinces are always in the order of their ids.",
    {
        "turn": ("integer", "The turn being played; between turns, the last one played"),
        "first_turn": ("integer", "The number of the first turn"),
        "horizon": ("integer", "The scenario's last turn. A game may be played past it"),
        "difficulty": ("string", "Its name"),
        "player": ("Land?", "The player's land"),
        "lands": ("Land[]", "All lands, fallen ones too"),
        "living": ("Land[]", "The lands that have not fallen"),
        "leaders": ("Land[]", "The two living lands of highest score; on a tie, by id"),
        "total_score": ("integer", "The sum of the living lands' scores"),
        "provinces": ("Province[]", "All provinces, sea too"),
        "marches": ("March[]", "Every land's marches, oldest first"),
        "wars": ("War[]", "The wars being fought, oldest first"),
        "ultimatums": ("Ultimatum[]", "All that stand, oldest first"),
        "rules": ("Rules", "The scenario's `[rules]`"),
        "technologies": ("table<string, Technology>", "By name"),
        "institutions": ("table<string, Institution>", "By name"),
        "buildings": ("table<string, BuildingType>", "By name"),
        "treaties": ("table<string, TreatyType>", "Those that mods have added, by name"),
        "resources": ("table<string, Resource>", "Those that mods have added, by name"),
        "units": ("table<string, Unit>", "The kinds of unit, by name"),
        "grounds": ("table<string, true>", "The grounds for war that mods have added"),
        "plain_unit": ("string", "The kind that `recruit` raises unless told: at first, `troops`"),
        "costs": (_SUMS, "The goods in a price, by building, kind of unit, `settle` or `adopt`"),
        "upkeeps": (_SUMS, "The goods that 10,000 troops use each turn, by kind"),
        "mechanics": ("Mechanic[]", "The orders, treaties and buildings that mods have added"),
    },
    {
        "land": Function({"id": LAND}, ("Land",), "The land with that id"),
        "has_land": Function({"id": "string"}, ("boolean",), "Whether one has ever had that id"),
        "ai": Function({"name": "string"}, ("AiHandle",), "Any AI, for your own to play as"),
        "province": Function({"id": PROVINCE}, ("Province",), "The province with that id"),
        "event": Function(
            {"id": "integer"}, ("Event?",), "An earlier event, if the land knows of it"
        ),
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
            ("true",),
            "Changes a province, a land or a relation, as `[[edits]]` does. A refusal is an error. "
            "Only in a handler, an `act` or a `resolve`, like all that follow but `can_edit`",
        ),
        "can_edit": Function({"changes": "Edit"}, OUTCOME, "A dry run of an edit"),
        "modify": Function(
            {"changes": "Modification"},
            ("true",),
            "Puts labelled modifiers on a land or a province",
        ),
        "new_land": Function(
            {"land": "NewLand"}, ("Land",), "Founds a land, or raises a fallen one"
        ),
        "ask": Function(
            {"whom": f"{LAND}|({LAND})[]", "decision": "string", "about?": "table"},
            ("boolean",),
            "Puts a decision to a land, or to a list of lands as a vote, and gives whether any is "
            "alive to ask. The `other`, `province` and `cause` of `about` go on its events",
        ),
        "reveal": Function(
            {"what": f"{{ land: {LAND}, to: {LAND}, turns: integer }}"},
            (),
            "For so many turns, `to` knows the land's gold, troops, secret fields and treaties",
        ),
        "finish": Function(
            {"ending": f"{{ winner?: {LAND}, reason?: string }}"},
            (),
            "Ends the game at once. With no winner it is a draw",
        ),
    },
)

MOD = Class(
    "A mod's own handle. Only `emit`, `try`, `warn`, `caller` and `hint` work once it has loaded.",
    {
        "name": ("string", "From its `mod.toml`, else its file or folder"),
        "storage": ("table", "Its own data. Writable, and saved"),
    },
    {
        "depends": Function(
            {"name": "string"},
            (),
            "As `depends` in `mod.toml`: loads that mod first, and lets this one `require` it",
        ),
        "settings": Function(
            {"defaults": "table", "copies?": "table<string, string>"},
            ("table",),
            "Declares settings, reachable as `--set MOD.KEY=VALUE`, and gives their final values. "
            "A further call adds to the same table. Reading a key that was not declared is an "
            "error; `rawget` gives nil for it. `copies` says, by group, from which group its "
            "defaults were copied, so that `why` credits whoever set them",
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
        "field": Function(
            {"on": '"land"|"province"', "name": "string", "field": "FieldOptions"},
            (),
            "Gives every land or province an entry in its `fields`",
        ),
        "building": Function({"name": "string", "building": "BuildingOptions"}, (), "Adds one"),
        "resource": Function({"name": "string", "resource": "ResourceOptions"}, (), "Adds one"),
        "unit": Function({"name": "string", "unit": "UnitOptions"}, (), "Adds a kind of unit"),
        "charge": Function(
            {"what": "string", "charge": "ChargeOptions"},
            (),
            "Adds goods to the price of a building, a kind of unit, `recruit`, `settle` or `adopt`",
        ),
        "order": Function({"name": "string", "order": "OrderOptions"}, (), "Adds an order"),
        "treaty": Function(
            {"name": "string", "treaty": "TreatyOptions"}, (), "Adds a `kind` of `offer`"
        ),
        "decision": Function(
            {"name": "string", "decision": "DecisionOptions"}, (), "Adds a question for `world.ask`"
        ),
        "forbid": Function(
            {"order": "OrderName", "rule": "fun(me: Land, ...): string|false|nil"},
            (),
            "Refuses an order whenever `rule` gives a reason. It gets the order's arguments, and "
            "then the table of its terms",
        ),
        "ground": Function(
            {"name": "string", "ground": "GroundOptions"}, (), "Adds a ground for war"
        ),
        "score": Function(
            {"label": "string", "points": "fun(me: Land): number"},
            (),
            "Adds a part to every land's score. The scores that it reads have no mod's part",
        ),
        "migrate": Function(
            {"migrate": "fun(old_version: string)"},
            (),
            "Runs once, as a handler, on loading a save made with another `version` of the mod",
        ),
        "try": Function(
            {"action": "function", "...": "any"},
            ("boolean", "any"),
            "A dry run of a function: as `pcall`, but its first order, edit, event or change of "
            "stored data is an error",
        ),
        "warn": Function({"text": "string"}, (), "Warns, once, at the line of `mod.caller()`"),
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
