import pytest

from helpers import chain
from realpolitik.support.version import VERSION
from realpolitik.testing.golden import GoldenChronicle, difference, write

NEWS = 'mod.event("news") mod.on("turn_end", function() mod.emit("news") end)'


@pytest.fixture
def play(start):
    def play(order="2 a gift other=b gold=5", lua=None, turns=3):
        return start(chain(("a1", "a", 1), ("b1", "b", 1)), lua=lua, orders=[order]).run(turns)

    return play


def test_wording_ids_new_types_and_new_fields_are_not_compared(play):
    golden = write(play())
    assert difference(play("2 a gift other=b gold=5 reason='# new words'", NEWS), golden) == []
    older = golden.replace(" gold=5 ", " ").replace(
        "gift_sent land other gold", "gift_sent land other"
    )
    assert older != golden and difference(play(), older) == []
    assert difference(play(), golden.replace("\n", "  \r\n")) == []


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"order": "1 a gift other=b gold=5"}, "+ Turn 1   gift_sent land=a other=b gold=5"),
        ({"order": "2 a gift other=b gold=6"}, "+ Turn 2   gift_sent land=a other=b gold=6"),
        ({"lua": 'mod.set("lands.b.gold", 0)'}, "+   b alive=true"),
        ({"turns": 4}, "+ After turn 4"),
    ],
)
def test_events_and_standings_are(play, change, line):
    assert any(it.startswith(line) for it in difference(play(**change), write(play())))


def test_a_mods_events_are_compared_once_they_are_in_the_file(play):
    assert difference(play(), write(play(lua=NEWS)))


def test_an_emptied_file_agrees_with_nothing(play):
    assert difference(play(), "")


def test_a_missing_file_is_a_failure_and_each_call_has_its_own(play, tmp_path):
    folder = tmp_path / "chronicles"
    with pytest.raises(pytest.fail.Exception, match="--update-chronicles writes it"):
        GoldenChronicle(folder, "test_x[a/b]", update=False)(play())
    assert not folder.exists()
    for update in (True, False):
        golden = GoldenChronicle(folder, "test_x[a/b]", update)
        golden(play())
        golden(play(turns=4))
        golden(play(turns=5), "named")
    assert len(list(folder.iterdir())) == 3


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (f"# Recorded by version {VERSION}", "If the change is meant"),
        ("# Recorded by version 9.1.0", "recorded by version 9.1.0.*--update-chronicles"),
        ("", "recorded by version 0.2.0 or earlier.*--update-chronicles"),
    ],
)
def test_a_file_of_another_version_says_so_when_it_differs(play, tmp_path, line, advice):
    text = write(play()).replace(f"# Recorded by version {VERSION}", line)
    (tmp_path / "old.txt").write_text(text, "utf-8")
    golden = GoldenChronicle(tmp_path, "test_x", update=False)
    golden(play(), "old")
    with pytest.raises(pytest.fail.Exception, match=advice):
        golden(play(turns=4), "old")
