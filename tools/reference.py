"""Write docs/reference.md and docs/lua.md from the engine's declarations.

python tools/reference.py
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from realpolitik.files import schema
from realpolitik.report import stubs
from realpolitik.rules import built_in
from realpolitik.rules.edits.keys import NewLand
from realpolitik.scripting import api
from realpolitik.support.limits import DEFAULT_LIMITS
from realpolitik.world import rulebook

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by tools/reference.py from the engine's declarations. -->"

SECTIONS = {
    "Top level": schema.Scenario,
    "`[lands.ID]`": schema.LandSpec,
    "`[provinces.ID]`": schema.ProvinceSpec,
    "`[[relations]]`": schema.RelationSpec,
    "`[[edits]]`": schema.EditSpec,
    "`new_land` of an edit": NewLand,
    "`[[expect]]`": schema.ExpectSpec,
    "`[technologies.ID]`": rulebook.Technology,
    "`[institutions.ID]`": rulebook.Institution,
    "`[rules]`": rulebook.Rules,
}

LIMITS = {
    "file_mb": "Megabytes in a scenario, a map or a mod",
    "save_mb": "Megabytes in a save, after decompression",
    "provinces": "Provinces in a scenario",
    "lands": "Lands in a scenario",
    "instructions": "Lua instructions in one callback. At most 2,147,483,647",
    "memory_mb": "Megabytes of Lua memory beyond the mirror of the world",
    "nesting": "Levels of tables in stored data. At most 100",
    "seconds": "Wall-clock time in one callback, where a watchdog runs",
}


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *cells))


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def default(value: object) -> str:
    if type(value) is int:
        return f"{value:,}"
    return f"`{value}`" if value and isinstance(value, str) else ""


def effects(entry: rulebook.Technology | rulebook.Institution) -> str:
    return ", ".join(f"{name} {percent:+}%" for name, percent in entry.modifiers.items())


def reference() -> Iterator[str]:
    yield from ("# Reference", NOTICE, "## Scenario keys")
    for title, struct in SECTIONS.items():
        rows = [
            (
                f"`{field.encode_name}`",
                "required" if field.required else default(field.default),
                said,
            )
            for field, _, said in stubs.struct_fields(struct)
        ]
        yield from (f"### {title}", table(("Key", "Default", "Meaning"), rows))
    yield "## Orders"
    yield (
        "Every order also takes a last, optional `reason`, which lands on its event. Terms are "
        "optional: one table in Lua, further named arguments elsewhere."
    )
    rows = [
        (f"`{name}`", code(order.arguments), code(order.terms), " ".join(order.meaning.split()))
        for name, order in sorted(built_in.ruleset().orders.items())
    ]
    yield table(("Order", "Arguments", "Terms", "Does"), rows)
    yield "## Events"
    yield (
        "Every event has `id`, `turn` and `type`, and may have a `reason` and a `cause`, which is "
        "an earlier event's id. A field that does not apply is absent."
    )
    events = built_in.ruleset().events
    roles = {
        name: [f"`{key}`: {role}" for key, role in event.roles.items()]
        for name, event in events.items()
    }
    rows = [
        (f"`{name}`", event.meaning, "<br>".join(roles[name])) for name, event in events.items()
    ]
    yield table(("Type", "When", "Fields"), rows)
    yield "## Technologies and institutions"
    known = rulebook.TECHNOLOGIES.items()
    rows = [
        (f"`{name}`", str(technology.cost), code(technology.requires), effects(technology))
        for name, technology in known
    ]
    yield table(("Technology", "Research", "Needs", "Effect"), rows)
    rows = [
        (f"`{name}`", code(institution.requires), effects(institution))
        for name, institution in rulebook.INSTITUTIONS.items()
    ]
    yield table(("Institution", "Needs", "Effect"), rows)
    yield "## Limits"
    yield "Change one with `--limit NAME=N`, or `Game(..., limits=Limits(NAME=N))`."
    rows = [(f"`{name}`", f"{most:,}", LIMITS[name]) for name, most in vars(DEFAULT_LIMITS).items()]
    yield table(("Limit", "Default", "Of"), rows)


def signature(owner: str, name: str, function: api.Function) -> str:
    parameters = ", ".join(f"{key}: {kind}" for key, kind in function.parameters.items())
    return f"`{owner}{name}({parameters})`"


def lua() -> Iterator[str]:
    yield from ("# Lua reference", NOTICE)
    yield (
        "A mod sees two globals of ours, `mod` and `world`. Everything that the engine hands it "
        "is read-only, except `mod.storage` and a land's `memory`. A type that ends in `?` may be "
        "nil, and reading a field that is not listed is an error. Wherever a land or a province "
        "is wanted, its id will do. [modding.md](modding.md) explains how the parts fit together."
    )
    yield (
        "Orders are methods of a land. One gives `true`, or `false` and why the rules refuse it; "
        "an argument of the wrong type is an error. [reference.md](reference.md) has the events, "
        "and the fields of `Rules`, `Technology`, `Institution`, `Edit` and `NewLand`."
    )
    elsewhere = ("Event", "Rules", "Technology", "Institution", "Edit", "NewLand")
    for name, declared in stubs.classes().items():
        if name in elsewhere:
            continue
        yield from (f"## {name}", declared.meaning)
        rows = [(f"`{key}`", f"`{kind}`", said) for key, (kind, said) in declared.fields.items()]
        if rows:
            yield table(("Field", "Type", "Meaning"), rows)
        owner = "me:" if name == "Land" else f"{name}."
        rows = [
            (signature(owner, key, function), code(function.returns), function.meaning)
            for key, function in declared.functions.items()
        ]
        if rows:
            yield table(("Function", "Gives", "Meaning"), rows)
    yield from ("## Moments", "`mod.on` takes these as well as the types of events.")
    yield table(("Moment", "When"), [(f"`{name}`", when) for name, when in api.MOMENTS.items()])


def pages() -> dict[Path, str]:
    parts = {"reference.md": reference(), "lua.md": lua()}
    return {DOCS / name: "\n\n".join(blocks) + "\n" for name, blocks in parts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
