import subprocess
import sys
import zipfile

from helpers import ROOT, command_json
from realpolitik import Game


def test_the_wheel_holds_all_that_a_run_needs(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 10 * 2**20
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    # Only the wheel's copy has this name, so the run cannot be the checkout's.
    scenarios = tmp_path / "site" / "realpolitik" / "data" / "scenarios"
    (scenarios / "europe.toml").rename(scenarios / "installed.toml")
    (scenarios / "europe.shapes.geojson").unlink()
    summary = command_json("run", "installed", "--turns", 9, cwd=tmp_path, PYTHONPATH="site")
    assert summary == Game("europe").run(9).summary()
