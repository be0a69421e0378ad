from helpers import command

HEAVY = {"networkx", "numpy", "scipy", "shapely", "pydantic", "multiprocessing", "optuna"}


def test_run_imports_no_heavy_library():
    done = command("run", "duel", "--turns", 1, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "lupa" in imported and not imported & HEAVY
