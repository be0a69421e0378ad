import pytest


def pytest_itemcollected(item):
    """A file that expects a chance makes a statistical claim."""
    if item.path.suffix == ".toml" and "\nchance = " in item.path.read_text(encoding="utf-8"):
        item.add_marker(pytest.mark.claims)
