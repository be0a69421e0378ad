import pytest

from surface.record import SECTIONS, released


@pytest.mark.parametrize("section", SECTIONS)
def test_nothing_released_is_removed_or_changed(section):
    promised, present = released()[section], set(SECTIONS[section]())
    assert promised
    assert [fact for fact in promised if fact not in present] == []
