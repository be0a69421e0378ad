"""What a default audit costs, and how much quicker it is than an earlier release's.

python benchmarks/audit.py [SCENARIO] [AI] [--seeds 1001..1024] [--against FOLDER] [--parts]

FOLDER holds a checkout of the earlier release. Times are processor time, with one worker.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(tree: Path, *words: str) -> tuple[float, str]:
    """The seconds that a command of that tree took, its worker's included, and what it printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "realpolitik", *words],
        env=os.environ | {"PYTHONPATH": str(tree / "engine")},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenario", nargs="?", default="arena")
    parser.add_argument("ai", nargs="?", default="strategist")
    parser.add_argument("--seeds", default="1001..1024", help="as few as 1001..1001, for a try")
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    parser.add_argument("--parts", action="store_true", help="also time it without the tricks")
    given = parser.parse_args()
    audit = ("audit", given.scenario, f"--ai={given.ai}", f"--seeds={given.seeds}", "--jobs=1")

    seconds, printed = run(ROOT, *audit, "--json")
    result = json.loads(printed)
    for name, trick in result["exploits"].items():
        print(f"{name:20}{trick['games']:4} games {100 * trick['gain']:+6.1f}  {trick['verdict']}")
    for loophole in result["loopholes"]:
        print(loophole["text"])
    print(f"everything: {seconds:.1f} s", flush=True)
    if given.parts:
        print(f"the checks: {run(ROOT, *audit, '--no-exploits')[0]:.1f} s")
        print(f"the checks and the search: {run(ROOT, *audit, '--exploit=loopholes')[0]:.1f} s")
    if given.against:
        # Of the two editions that 0.2.0 has, the second is the game.
        has_editions = "--edition" in run(given.against, "audit", "--help")[1]
        earlier, _ = run(given.against, *audit, *["--edition=2"] * has_editions)
        print(f"the earlier release: {earlier:.1f} s, or {earlier / seconds:.1f} times as long")


if __name__ == "__main__":
    main()
