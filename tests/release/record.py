"""Write the histories and saves that cases.py lists and that have no file yet. None is replaced.

python tests/release/record.py
"""

import gzip
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from realpolitik.testing import golden
from release import cases


def write(path, game):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(golden.write(game).encode(), mtime=0))
    print(f"wrote {path.name}: {len(game.events):,} events in {game.turn} turns")


def record_save(name, case):
    game = case.begin()
    while not game.holds(case.in_mid_plan):
        if game.over or game.turn >= game.horizon:
            sys.exit(f"the game for the save '{name}' never met its condition")
        game.run(1)
    save, sequel = cases.save_paths(name)
    save.parent.mkdir(exist_ok=True)
    game.save(save)
    write(sequel, game.run(cases.FURTHER_TURNS))


if __name__ == "__main__":
    for name, history in cases.HISTORIES.items():
        if not cases.history_path(name).exists():
            write(cases.history_path(name), history.play())
    for name, case in cases.SAVES.items():
        if not cases.save_paths(name)[0].exists():
            record_save(name, case)
