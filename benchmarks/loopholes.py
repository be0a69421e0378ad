"""How many planted loopholes the audit's search finds, and how many it reports in their twins.

python benchmarks/loopholes.py [MOD]... [--kinds A,B] [--seeds 1001..1002]
"""

import argparse
import re
from pathlib import Path

from realpolitik import lab
from realpolitik.lab.workers.pool import Pool

MODS = Path(__file__).parents[1] / "tests" / "lab" / "loopholes"


def try_mod(name: str, wanted: list[str], seeds: str, pool: Pool) -> None:
    mod = MODS / f"{name}.lua"
    plants = dict(re.findall(r"^function plant\.(\w+)\(\)(.*?)^end", mod.read_text(), re.M | re.S))
    kinds = [kind for kind in plants if kind in wanted or not wanted]

    def is_reported(kind: str, is_honest: bool) -> bool:
        audit = lab.audit(
            "duel",
            exploits=["loopholes"],
            seeds=seeds,
            mods=[mod],
            ai=name if re.search(r"answering\(|mod\.ai\(", plants[kind]) else None,
            settings={f"{name}.kind": kind, f"{name}.honest": is_honest},
            executor=pool,
        )
        assert not audit.failures, audit.failures[0].message
        return bool(audit.loopholes)

    missed = [kind for kind in kinds if not is_reported(kind, is_honest=False)]
    print(f"{name}: found {len(kinds) - len(missed)} of {len(kinds)}; missed {missed}", flush=True)
    blamed = [kind for kind in kinds if is_reported(kind, is_honest=True)]
    print(f"{name}: reported in {len(blamed)} twins {blamed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mods", nargs="*", default=sorted(mod.stem for mod in MODS.glob("*.lua")))
    parser.add_argument("--kinds", type=lambda text: text.split(","), default=[])
    parser.add_argument("--seeds", default="1001..1002")
    given = parser.parse_args()
    with Pool(1) as pool:
        for name in given.mods:
            try_mod(name, given.kinds, given.seeds, pool)


if __name__ == "__main__":
    main()
