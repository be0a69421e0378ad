import pytest

from helpers import chain, relations


@pytest.fixture
def among(start):
    """Lands in a row. Each has two provinces, of which the first is its capital."""

    def among(ids="abc", lua=None, rules=None, settings=None, **pairs):
        row = [(f"{id}{at}", id, 1000) for id in ids for at in (1, 2)]
        scenario = chain(*row, relations=relations(**pairs))
        scenario["rules"] |= rules or {}
        for province in scenario["provinces"].values():
            province["richness"] = 8
        return start(scenario, lua, settings=settings)

    return among
