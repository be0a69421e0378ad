import pytest

from helpers import chain


@pytest.fixture
def three():
    """Three lands in a row, whose numbers change only by what a test does."""
    entries = [("a1", "a", 100), ("a2", "a", 100), ("b1", "b", 100), ("b2", "b", 100)]
    return chain(*entries, ("c1", "c", 100))
