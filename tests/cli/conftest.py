import io
import sys

import pytest

from realpolitik.cli import main

DUEL = ("duel", "--player", "aria")


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Pipes lines into the command, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def play(lines, *options, code=0):
        monkeypatch.setattr(sys, "argv", ["realpolitik", "play", *map(str, options or DUEL)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode()), "utf-8")
        )
        with pytest.raises(SystemExit) as stopped:
            main()
        said = "".join(capsys.readouterr())
        assert stopped.value.code == code, said
        return said

    return play
