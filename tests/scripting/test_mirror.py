"""The mirror keeps and patches what it has worked out. It must never differ from the world."""

import msgspec
import networkx as nx
import pytest

from helpers import chain
from realpolitik import Game, Limits, ScenarioError
from realpolitik.importers import generate

QUICK_WARS = {"classic.standard.aggression": 8}

SEEN = """(function()
  local function ids(list)
    local found = {}
    for at, each in ipairs(list) do found[at] = each.id end
    return table.concat(found, " ")
  end
  local seen = {}
  for _, it in ipairs(world.living) do
    local opinion = 0
    for _, other in ipairs(world.lands) do opinion = opinion + it:opinion(other) end
    seen[it.id] = {
      it.gold, it.income, it.upkeep, it.army, it.population, it.score, it.weariness, it.reputation,
      opinion, ids(it.provinces), ids(it.neighbours), ids(it.enemies), ids(it.allies),
      ids(it.offers), ids(it.sent_offers), ids(it.calls), ids(it.offerers), ids(it.ultimatums),
      ids(it.guarantors), ids(it.coalition), ids(it:nearest(5)),
    }
  end
  for _, it in ipairs(world.provinces) do
    local guests = 0
    for _, troops in pairs(it.guests) do guests = guests + troops end
    seen["@" .. it.id] = {
      it.population, it.army, it.owner and it.owner.id or "",
      it.sovereign and it.sovereign.id or "", guests,
      it.modifiers.attack, it.modifiers.defence, it.modifiers.income, it.buildings.mine,
    }
  end
  seen.ultimatums = ids(world.ultimatums)
  seen.leaders, seen.total_score = ids(world.leaders), world.total_score
  return seen
end)()"""


def ids(items):
    return " ".join(map(str, items))


def truth_about(game, land, homes):
    living = [it.id for it in game.lands.values() if it.alive and it.id != land.id]
    steps = nx.single_source_shortest_path_length(game.graph, homes[land.id])
    beside = {game.provinces[it].owner for own in land.provinces for it in game.graph[own]}
    offers = [it for it in game.offers if it.other == land.id]
    return [
        *(land.gold, land.income, land.upkeep, land.army, land.population, land.score),
        *(land.weariness, land.reputation),
        sum(sum(terms.values()) for terms in land.opinions.values()),
        ids(land.provinces),
        ids(it for it in living if it in beside),
        ids(it for it in living if game.relation(land.id, it) == "war"),
        ids(it for it in living if game.relation(land.id, it) == "alliance"),
        ids(it.id for it in offers),
        ids(it.id for it in game.offers if it.land == land.id),
        ids(it.id for it in offers if it.kind == "join_war"),
        ids(dict.fromkeys(it.land for it in offers)),
        ids(it.id for it in game.ultimatums if it.other == land.id),
        ids(sorted(land.guarantors)),
        ids(sorted(land.coalition)),
        ids(sorted(living, key=lambda it: (steps[homes[it]], homes[it]))[:5]),
    ]


@pytest.mark.parametrize("ai", ["classic", "strategist"])
def test_what_mods_read_is_what_is_so(tmp_path, ai):
    generate(70, 20).write(tmp_path / "map.toml")
    game = Game(tmp_path / "map.toml", ai=ai, settings=QUICK_WARS)
    homes = {land.id: land.capital for land in game.lands.values()}
    for _ in range(60):
        if game.turn == 10:
            heir, doomed = list(game.lands.values())[:2]
            for province in doomed.provinces:
                game.simulation.edit({"province": province, "owner": heir.id})
        living = [land for land in game.run(1).lands.values() if land.alive]
        truth = {land.id: truth_about(game, land, homes) for land in living}
        for it in game.provinces.values():
            truth[f"@{it.id}"] = [
                *(it.population, it.army, it.owner or "", it.sovereign or ""),
                sum(it.guests.values()),
                *(it.modifiers[name] for name in ("attack", "defence", "income")),
                it.buildings["mine"],
            ]
        truth["ultimatums"] = ids(it.id for it in game.ultimatums)
        truth["leaders"] = ids(it.id for it in sorted(living, key=lambda it: -it.score)[:2])
        truth["total_score"] = sum(it.score for it in living)
        assert game.evaluate(SEEN) == truth, f"in turn {game.turn}"
    assert len(living) < len(homes)


@pytest.mark.parametrize("ai", ["classic", "strategist"])
def test_a_war_that_lua_has_kept_is_never_out_of_date(start, ai):
    lua = """local function check()
      for _, war in ipairs(world.wars) do
        local kept = war.attackers[1]:war(war.defenders[1])
        for _, key in ipairs { "id", "score", "goal" } do assert(kept[key] == war[key], key) end
        assert(kept.attackers[1] == war.attackers[1] and #kept.defenders == #war.defenders)
        for land, losses in pairs(war.losses) do assert(kept.losses[land] == losses) end
        mod.storage.checks = (mod.storage.checks or 0) + 1
      end
    end
    mod.on("land_turn", check)
    mod.on("turn_end", function()
      check()
      for _, war in ipairs(world.wars) do
        if war.defender.provinces[1] then
          world.edit { province = war.defender.provinces[1], casualties = 100 }
        end
        check()
      end
    end)"""
    game = start("july-1914", lua, ai=ai, settings=QUICK_WARS).run(25)
    assert game.evaluate('storage("probe").checks') > 100


def test_lands_to_which_no_way_leads_are_the_farthest(start):
    scenario = chain(("p1", "a", 0), ("p2", "d", 0), ("p3", "c", 0), ("p4", "b", 0))
    scenario["provinces"]["p3"]["borders"] = []
    game = start(scenario)
    assert game.evaluate('land("a"):nearest(9)[1].id') == "d"
    assert game.evaluate('{ table.unpack(land("a"):nearest(9)) }') == ["d", "b", "c"]
    assert game.evaluate('#land("a"):nearest(-1)') == 0


def test_finding_the_nearest_lands_beyond_a_sea_does_not_search_every_coast(start):
    lands = [f"l{number:03}" for number in range(200)]
    coasts = {
        f"p{number:04}": {"owner": lands[number % 200], "borders": ["sea"]}
        for number in range(2000)
    }
    scenario = {"lands": {id: {} for id in lands}, "provinces": {"sea": {"sea": True}} | coasts}
    game = start(scenario, ai="idle", limits=Limits(instructions=20_000))
    assert game.evaluate('land("l007"):nearest(3)') == ["l000", "l001", "l002"]


def test_a_fork_knows_who_is_near_and_who_has_just_fallen_or_risen(start):
    game = start(chain(("p1", "a", 0), ("p2", "b", 0), ("p3", "c", 0), ("p4", "c", 0)))
    asked = '{ table.unpack(land("a"):nearest(2)) }'
    assert game.evaluate(asked) == ["b", "c"]
    assert game.fork().evaluate(asked) == ["b", "c"]
    game.simulation.edit({"province": "p2", "owner": "a"})
    assert game.run(1).fork().evaluate(asked) == ["c"]
    game.simulation.edit({"new_land": {"id": "d", "provinces": ["p2"]}})
    assert game.fork().evaluate(asked) == ["d", "c"]


def test_a_march_is_in_lua_what_it_is_in_python(start):
    game = start(chain(("p1", "a", 900), ("p2", "a", 0), ("p3", "a", 0), ("p4", "a", 0)))
    game.order("a", "march", province="p1", to="p4", troops=700)
    (march,) = game.run(1).marches
    whole = msgspec.structs.asdict(march) | {"path": ["p3", "p4"], "units": {"troops": 700}}
    assert game.evaluate("world.marches") == [whole]
    with pytest.raises(ScenarioError, match="march has no field 'paths'; did you mean 'path'"):
        game.evaluate('world.marches[1]["path" .. "s"]')
