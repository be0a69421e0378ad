import re

from rich.text import Text

from realpolitik.report import terminal


def test_a_table_in_a_pipe_is_the_terminals_without_its_colour(capsys, monkeypatch):
    def shown():
        rows = [("[b]ria", 1234567, "5%", ""), (Text("北の国", style="red"), 0.5, "100%", "a b")]
        terminal.table(("Land", "Army", "Share ", "Note"), rows)
        return capsys.readouterr().out

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    piped = shown()
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    styled = shown()
    assert "\x1b" in styled and "1,234,567" in piped
    bare = re.sub(r"\x1b\[[0-9;]*m", "", styled)
    assert [line.rstrip() for line in bare.splitlines()] == piped.splitlines()
