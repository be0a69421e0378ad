"""Runs a test's Lua inside a real game, with every module of the toolkit at hand."""

import json

import pytest

MODULES = (
    "assign bargain battle budget choose director flows forecast levy missions peace price realm "
    "terrain threat"
)
PRELUDE = "".join(f'local {name} = require "toolkit.{name}" ' for name in MODULES.split())


def as_lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"[{as_lua(k)}]={as_lua(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ",".join(map(as_lua, value)) + "}"
    return "nil" if value is None else json.dumps(value)


@pytest.fixture
def game_with(start):
    """A game with `code` as the mod `probe`, in which `given` is the Python value."""

    def make(code, scenario="duel", given=None, **options):
        lua = f"{PRELUDE} local given = {as_lua(given)} {code}"
        return start(scenario, lua, **({"ai": "idle"} | options))

    return make


@pytest.fixture
def one_turn(game_with):
    """Plays `body` as one turn of Aria's, traced. Gives what it returns, and the game."""

    def play(body, scenario="duel", given=None, turn=1, **options):
        code = f"""
            local function body(me) {body} end
            mod.ai("probe", {{ turn = function(me)
              if me.id == "aria" and world.turn == {turn} then mod.storage.result = body(me) end
            end }})"""
        game = game_with(code, scenario, given, ai="probe", **options)
        game.trace(["aria"])
        return game.run(turn).evaluate('storage("probe").result'), game

    return play
