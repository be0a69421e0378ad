import contextlib
import warnings

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from realpolitik import Game, ModError, ScenarioError
from realpolitik.files import scenario as scenarios
from realpolitik.files.toml_lines import TomlFile
from realpolitik.support import bundled

TEXT = (bundled.SCENARIOS / "ultimatum.toml").read_text(encoding="utf-8") + (
    '[[relations]]\nbetween = ["aria", "calder"]\nstate = "pact"\n'
    '[[orders]]\nturn = 1\nland = "aria"\norder = "gift"\nother = "borea"\ngold = 1\n'
    '[[edits]]\nturn = 1\nprovince = "ardent"\narmy = 1\nbuildings = { fort = 1 }\n'
    '[technologies.sails]\ncost = 1\nrequires = ["drill"]\n[rules]\ntax = 1\n'
)

scalars = st.sampled_from(["", "aria", "ardent", "war", "é", -1, 0, 1, 10**13, 0.5, True])
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["to", "turns", "x"]), inner, max_size=2)
    ),
    max_leaves=3,
)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def plays_or_is_refused(folder, text):
    (folder / "damaged.toml").write_text(text, encoding="utf-8")
    try:
        with contextlib.suppress(ScenarioError), warnings.catch_warnings(action="ignore"):
            Game(folder / "damaged.toml").run(2)
    except ModError as error:
        # The AI checks the settings in `[set]` itself.
        assert "aggression must be 0 or more" in str(error)


@settings(max_examples=300)
@given(st.data())
def test_any_value_anywhere_gives_a_game_or_a_clear_error(tmp_path, data):
    table = TomlFile("", TEXT).parse()
    for _ in range(2):
        holder, key = data.draw(st.sampled_from(list(places(table))))
        holder[key] = data.draw(values)
    plays_or_is_refused(tmp_path, tomli_w.dumps(table))


@settings(max_examples=150)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.text("[]{}\"'=,.#\n\\ a1", max_size=3))
def test_damaged_text_gives_a_game_or_a_clear_error(tmp_path, at, cut, added):
    plays_or_is_refused(tmp_path, TEXT[:at] + added + TEXT[at + cut :])


def test_every_bundled_scenario_survives_being_written_and_read_again():
    for path in bundled.scenarios().values():
        scenario, origins = scenarios.read(path)
        assert scenarios.validate(scenarios.to_table(scenario), origins) == scenario
