"""The limits that are cheap to reach at their defaults. benchmarks/limits.py tries them all."""

import os

import pytest

from realpolitik import Game, Limits, ModError, ScenarioError
from realpolitik.support.limits import MEGABYTE


def deep_storage(depth):
    # Keys that are not text take three levels of JSON each.
    nest = f"for _ = 2, {depth} do it[true] = {{}} it = it[true] end"
    return f'mod.on("game_start", function() local it = mod.storage {nest} end)'


@pytest.mark.parametrize("limits", [Limits(), Limits(nesting=100)], ids=["default", "highest"])
def test_the_deepest_storage_that_is_saved_is_read_again(start, tmp_path, limits):
    game = start(lua=deep_storage(limits.nesting), limits=limits)
    game.save(tmp_path / "deep.json")
    assert Game.load(tmp_path / "deep.json", limits=limits).hash == game.hash
    with pytest.raises(ModError, match=f"limit nesting = {limits.nesting}"):
        start(lua=deep_storage(limits.nesting + 1), limits=limits).save(tmp_path / "deep.json")


def test_a_scenario_may_nest_as_deeply_as_a_save(write):
    def scenario(depth):
        memory = "{a = " * depth + "1" + "}" * depth
        return write("s.toml", f'extends = "duel"\nlands.aria = {{ai = "idle", memory = {memory}}}')

    game = Game(scenario(32))
    assert game.fork().hash == game.hash
    with pytest.raises(ScenarioError, match="limit nesting = 32"):
        Game(scenario(33))


@pytest.mark.parametrize("limit", ["nesting=101", f"instructions={2**31}"])
def test_a_limit_cannot_be_raised_past_what_can_be_kept(cli, limit):
    code, said = cli("run", "duel", "--limit", limit)
    assert code == 2 and "no further" in said


@pytest.mark.skipif(os.name != "posix", reason="needs sparse files")
@pytest.mark.parametrize(
    ("name", "limit", "most"), [("big.toml", "file_mb", 64), ("big.json", "save_mb", 2048)]
)
def test_a_file_that_is_a_byte_too_large_is_refused(write, name, limit, most):
    path = write(name, "")
    os.truncate(path, most * MEGABYTE + 1)
    with pytest.raises(ScenarioError, match=f"limit {limit} = {most:,}"):
        Game(path)


@pytest.mark.parametrize(("section", "most"), [("lands", 5_000), ("provinces", 200_000)])
def test_one_entry_too_many_is_refused_before_the_file_is_parsed(write, section, most):
    tables = "".join(f"[{section}.x{at}]\n" for at in range(most + 1))
    with pytest.raises(ScenarioError, match=f"limit {section} = {most:,}"):
        Game(write("big.toml", f"this is not TOML\n{tables}"))


def test_a_save_that_could_not_be_read_again_is_not_written(start, write):
    earlier = write("game.json", "earlier")
    hoard = 'mod.on("game_start", function() mod.storage.text = ("x"):rep(1 << 20) end)'
    with pytest.raises(ScenarioError, match="limit save_mb = 1"):
        start(lua=hoard, limits=Limits(save_mb=1)).save(earlier)
    assert earlier.read_bytes() == b"earlier"
