"""The tables that a mod passes in."""

from realpolitik.scripting.api.declaration import LAND, PROVINCE, Class

_AMOUNTS = "table<string, integer>"
_SUM = "integer|table<string, integer>"
_DESCRIBED = {"description": ("string?", "For people")}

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
            "secret": ("boolean?", "Whether only its `land` and `other` know of it"),
            "importance": (
                "integer?",
                "From 1, which a chronicle always tells, to 7. Default: told if it is rare",
            ),
        },
    ),
    "Modification": Class(
        "What `world.modify` takes.",
        {
            "land": (f"{LAND}?", "Either this"),
            "province": (f"{PROVINCE}?", "Or this"),
            "label": ("string", "It replaces whatever had this label there"),
            "modifiers": (_AMOUNTS, "Each from -100 to 1,000. `{}` removes the label"),
            "turns": ("integer?", "How long it lasts. Default: for good"),
        },
    ),
    "FieldOptions": Class(
        "What `mod.field` takes.",
        {
            "type": (
                "string",
                "As for an event's field. An edit clears a land or a province with `false`",
            ),
            "default": ("any", "Without one it is nil until it is set"),
            "choices": ("any[]?", "The only values that it can take"),
            "secret": ("boolean?", "Whether other lands read its default"),
            "description": ("string?", "For people. Without one, `play` takes it for bookkeeping"),
        },
    ),
    "BuildingOptions": Class(
        "What `mod.building` takes.",
        {
            "cost": (
                _SUM,
                "Gold, or `{ gold = 40, timber = 5 }`. The n-th in a province costs n times this",
            ),
            "most": ("integer?", "In one province. Default: 1"),
            "requires": ("string[]?", "Technologies"),
            "modifiers": (f"{_AMOUNTS}?", "For each level, in its province"),
            "worth": (
                "(fun(me: Land, province: Province): number)?",
                "In gold, before its price. Without it, AIs go by its modifiers",
            ),
            **_DESCRIBED,
        },
    ),
    "ResourceOptions": Class(
        "What `mod.resource` takes. Yields and needs are for each point of a province's richness.",
        {
            "worth": ("number?", "The gold at which AIs buy and sell one. Default: 1"),
            "rare": ("boolean?", "Whether `utility` counts it double in a place"),
            "start": ("integer?", "Each land's stock, unless the scenario gives `stocks`"),
            "terrain": (f"{_AMOUNTS}?", "The yield by terrain. Any other terrain yields none"),
            "spread": (
                "integer?",
                "Where that or the map has no terrain: the percent of provinces, drawn by the "
                "seed, that yield it. Default: 30",
            ),
            "yields": ("integer?", "How much those yield. Default: 1"),
            "need": ("integer?", "What a land uses up each turn"),
            "shortage": (f"{_AMOUNTS}?", "Modifiers on a land, in step with its unmet need"),
            **_DESCRIBED,
        },
    ),
    "UnitOptions": Class(
        "What `mod.unit` takes.",
        {
            "cost": (f"({_SUM})?", "For one `troop_unit`. The gold defaults to `unit_cost`"),
            "upkeep": (f"({_SUM})?", "For 10,000 troops. The gold defaults to `upkeep`"),
            "strength": ("integer?", "In percent. Default: 100"),
            "beats": ("string[]?", "The kinds against which it has the rule `counter`"),
            "terrain": (f"{_AMOUNTS}?", "By terrain, what it gains in battles there"),
            "requires": ("string[]?", "Technologies"),
            "plain": ("boolean?", "Whether all troops of no other kind are of this one"),
            **_DESCRIBED,
        },
    ),
    "ChargeOptions": Class(
        "What `mod.charge` takes.",
        {
            "cost": (f"{_AMOUNTS}?", "Goods"),
            "upkeep": (f"{_AMOUNTS}?", "Goods, for 10,000 troops"),
            "optional": ("boolean?", "Whether to pass over the names that no mod has declared"),
        },
    ),
    "OrderOptions": Class(
        "What `mod.order` takes. Each function gets the land, then the order's arguments. "
        "Only `act` can change anything.",
        {
            "arguments": (
                "table[]?",
                "Each is `{ NAME, TYPE }`: `land`, `province`, `provinces`, `integer`, or "
                "`string`, which may add `choices = { ... }`",
            ),
            "allowed": ("(fun(me: Land, ...): boolean, string?)?", "Whether it may, and why not"),
            "act": ("fun(me: Land, ...)", "May edit, modify, emit, and give the land's orders"),
            "worth": (
                "(fun(me: Land, ...): number)?",
                "In gold, net of its costs. Without it, no bundled AI gives it",
            ),
            "candidates": (
                "(fun(me: Land): any[])?",
                "What an AI should think of: values, or lists of them for several arguments",
            ),
            **_DESCRIBED,
        },
    ),
    "DecisionOptions": Class(
        "What `mod.decision` takes. `about` is the table that `world.ask` was given.",
        {
            "text": ("string?", "The question. It can name `{land}`, and any key of `about`"),
            "options": ("DecisionOption[]", "The answers"),
            "turns": ("integer?", "How long it waits. Default: 3"),
            "default": ("string?", "The option for silence, and for a tie. Default: the last"),
            "weight": ("(fun(me: Land, about: table): number)?", "Of a land's vote. Default: 1"),
            "resolve": (
                "(fun(option: string, tally: table<string, number>, about: table))?",
                "Runs once it is settled, as a handler. `tally` has the weight of each option",
            ),
            **_DESCRIBED,
        },
    ),
    "DecisionOption": Class(
        "An entry of a decision's `options`. Only `act` can change anything.",
        {
            "id": ("string", "One word"),
            "label": ("string?", "For people. It can name what `text` can. Default: by its id"),
            "allowed": (
                "(fun(me: Land, about: table): boolean, string?)?",
                "Whether it may be chosen, and why not. Silence takes the default regardless",
            ),
            "worth": ("(fun(me: Land, about: table): number)?", "In gold. Default: 0"),
            "act": (
                "(fun(me: Land, about: table))?",
                "As an order's. In a vote it runs at the end, for each land that chose it",
            ),
        },
    ),
    "GroundOptions": Class(
        "What `mod.ground` takes.",
        {
            "holds": ("fun(me: Land, other: Land): boolean", "Whether a war on `other` has it"),
            **_DESCRIBED,
        },
    ),
    "TreatyOptions": Class(
        "What `mod.treaty` takes. Its functions can only read.",
        {
            "noun": ("string?", "As a sentence has it, such as `a trade treaty`. Default: by name"),
            "turns": ("integer?", "How long one lasts. Default: until war, a fall or `end_treaty`"),
            "modifiers": (f"{_AMOUNTS}?", "For both parties, while it lasts"),
            "secret": ("boolean?", "Whether only its parties know of it"),
            "allowed": (
                "(fun(land: Land, other: Land): boolean, string?)?",
                "Whether `land` may offer it. Asked again on accepting, and at each turn's "
                "end while the offer stands",
            ),
            "worth": (
                "(fun(me: Land, other: Land): number)?",
                "In gold. Without it, no bundled AI signs it",
            ),
            "candidates": ("(fun(me: Land): Land[])?", "To whom an AI should think of offering it"),
            **_DESCRIBED,
        },
    ),
}
