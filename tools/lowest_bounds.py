"""Prints pip constraints that hold each library of the product to its lower bound."""

import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"


def main() -> None:
    project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    # The plugin runs in whichever pytest its user has.
    pytest = [each for each in extras["dev"] if each.startswith("pytest>=")]
    for requirement in (*project["dependencies"], *extras["cluster"], *extras["tune"], *pytest):
        print(requirement.replace(">=", "=="))


if __name__ == "__main__":
    main()
