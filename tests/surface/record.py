"""Add what is new to released.txt, which promises it for good. No line is ever dropped.

python tests/surface/record.py
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from surface import behaviours, declarations, outputs

RELEASED = Path(__file__).with_name("released.txt")
HEADING = "# What programs may rely on: see docs/compatibility.md. Written by record.py."

SECTIONS = {
    "Commands": declarations.commands,
    "JSON": outputs.outputs,
    "Python": declarations.python,
    "TOML": declarations.toml,
    "Orders": declarations.orders,
    "Events": declarations.events,
    "Lua": declarations.lua,
    "Bundled": declarations.bundled_things,
    "Settings": declarations.settings,
    "Console": behaviours.console,
    "Lua tests": behaviours.lua_tests,
    "Toolkit objects": behaviours.toolkit_objects,
}


def released() -> dict[str, list[str]]:
    text = RELEASED.read_text(encoding="utf-8") if RELEASED.exists() else ""
    sections = (part.strip().splitlines() for part in text.split("\n## ")[1:])
    return {title: facts for title, *facts in sections}


if __name__ == "__main__":
    earlier, parts = released(), [HEADING]
    for title, facts in SECTIONS.items():
        parts.append(
            "\n".join([f"## {title}", *dict.fromkeys([*earlier.get(title, ()), *facts()])])
        )
    RELEASED.write_text("\n\n".join(parts) + "\n", encoding="utf-8", newline="\n")
