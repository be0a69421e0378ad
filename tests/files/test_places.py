import pytest

from realpolitik.files.toml_lines import TomlFile

DECOYS = '''\
description = """
[set]
key = 0
"""
[lands.somerset]  # [set] "
memory.rows = [
[true],
["set"],
]
[provinces.a1]
name = '"'
'''


@pytest.mark.parametrize("header", ["[set]", "  [ set ]", '["set"]'])
def test_a_setting_is_placed_on_its_line_among_things_that_look_like_it(header):
    file = TomlFile("x.toml", f"{DECOYS}{header}\n\nkey = 1\n[rules]\ntax = 2\n[set.more]\nkey = 3")
    assert file.parse()["set"] == {"key": 1, "more": {"key": 3}}
    assert file.nearest(("set", "key")) == (2, 14)
    assert file.nearest(("set", "more", "key")) == (3, 18)
    assert file.nearest(("rules", "tax")) == (2, 16)
