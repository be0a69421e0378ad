import pytest

from helpers import command, command_json, shared_pool


@pytest.fixture
def pool():
    return shared_pool()


@pytest.fixture
def coin(write):
    """Two idle lands, and a mod that emits `heads` in each turn with the chance `coin.chance`."""
    write(
        "coin.lua",
        """
        local settings = mod.settings { chance = 0.1, prize = 5, breaks = -1, hangs = -1 }
        local tossed, landed_on_edge = mod.counter("toss", "any"), mod.counter("toss", "edge")
        mod.event("heads")
        mod.on("turn_end", function()
          local aria = world.land("aria")
          tossed()
          if aria:roll("edge") < 0 then landed_on_edge() end
          if aria:roll("breaks") < settings.breaks then error("the coin breaks") end
          if aria:roll("hangs") < settings.hangs then ("a"):rep(3000):find(".-.-.-.-.-.-b") end
          if aria:roll("toss") < settings.chance then mod.emit("heads", { land = aria }) end
        end)
        """,
    )
    return write(
        "coin.toml",
        {
            "turns": 5,
            "mods": ["./coin.lua"],
            "lands": {"aria": {"ai": "idle"}, "borea": {"ai": "idle"}},
            "provinces": {"a": {"owner": "aria", "borders": ["b"]}, "b": {"owner": "borea"}},
        },
    )


@pytest.fixture
def cli():
    return command


@pytest.fixture
def cli_json():
    return command_json
