"""What a land is shown of a decision that waits for it."""

from realpolitik.scripting.api.declaration import Class

DECISION_RECORDS = {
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
