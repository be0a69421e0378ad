import pytest

from realpolitik import Game, GameWarning, ModError


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
def test_a_wrapped_ai_has_the_history_of_the_plain_one(start, ai):
    lua = f'mod.ai("kaiser", {{ turn = function(me) world.ai("{ai}").turn(me) end }})'
    plain, wrapped = Game("arena", ai=ai).run(40), start("arena", lua, ai="kaiser").run(20)
    assert wrapped.fork().run(20).events == plain.events
    assert plain.events


def test_wrapping_an_ai_that_does_not_exist_is_an_error(start):
    with pytest.raises(ModError, match=r"probe\.lua:1: .*did you mean 'strategist'"):
        start(lua='mod.on("land_turn", function(me) world.ai("stratgist").turn(me) end)').run(1)


def test_land_turn_gives_that_lands_orders_and_no_others(start, three):
    lua = 'mod.on("land_turn", function(me) if me.id == "a" then %s:gift("c", 10) end end)'
    assert start(three, lua % "me").run(2).lands["c"].gold == 120
    with pytest.raises(ModError, match="cannot give orders for B"):
        start(three, lua % 'world.land("b")').run(1)


def test_an_event_that_lacks_a_field_of_its_sentence_warns(start):
    lua = 'mod.event("death", { text = "{land} dies in {province}" })\n'
    game = start(
        lua=lua + 'mod.on("turn_end", function() mod.emit("death", { land = "aria" }) end)'
    )
    with pytest.warns(GameWarning, match=r"probe\.lua:2: the event death lacks 'province'"):
        game.run(1)


@pytest.mark.parametrize("call", ['technology("drill", { cost = 1 })', 'institution("junta", {})'])
def test_two_mods_that_replace_one_thing_are_told_who_won(write, call):
    mods = [write(f"{name}.lua", f"mod.{call}") for name in ("one", "two")]
    Game("duel", mods=mods[:1])
    with pytest.warns(GameWarning, match=r"two\.lua:1: this .* wins over that of one\.lua:1"):
        Game("duel", mods=mods)
