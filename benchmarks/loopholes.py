"""How many planted loopholes the audit's search finds, and how many it reports in their twins.

python benchmarks/loopholes.py [planted] [unseen]
"""

import re
import sys
from pathlib import Path

from realpolitik import lab

MODS = Path(__file__).parents[1] / "tests" / "lab" / "loopholes"


def main() -> None:
    for name in sys.argv[1:] or ("planted", "unseen"):
        mod = MODS / f"{name}.lua"
        plants = re.findall(r"^function plant\.(\w+)\(\)(.*?)^end", mod.read_text(), re.M | re.S)
        reported: dict[bool, list[str]] = {False: [], True: []}
        for kind, code in plants:
            for is_honest, kinds in reported.items():
                audit = lab.audit(
                    "duel",
                    exploits=["loopholes"],
                    seeds="1001..1002",
                    mods=[mod],
                    ai=name if "answering(" in code else None,
                    settings={f"{name}.kind": kind, f"{name}.honest": is_honest},
                    jobs=1,
                )
                kinds += [kind] if audit.loopholes else []
        missed = [kind for kind, _ in plants if kind not in reported[False]]
        print(f"{name}: found {len(reported[False])} of {len(plants)}; missed {missed}")
        print(f"{name}: reported in {len(reported[True])} twins {reported[True]}")


if __name__ == "__main__":
    main()
