import sys

import pytest

from realpolitik.cli import main


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs a command in this process and the test's folder. Gives its exit code and its errors."""
    monkeypatch.chdir(tmp_path)

    def cli(*words):
        monkeypatch.setattr(sys, "argv", ["realpolitik", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, capsys.readouterr().err

    return cli
