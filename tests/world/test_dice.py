from realpolitik.world import dice


def test_mix_gives_the_published_splitmix64_sequence():
    states = [(1234567 + step * 0x9E3779B97F4A7C15) % 2**64 for step in range(3)]
    assert [dice.mix(state) for state in states] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_key_gives_the_published_fnv1a_values():
    assert [dice.key(text) for text in ("", "a", "foobar")] == [
        0xCBF29CE484222325,
        0xAF63DC4C8601EC8C,
        0x85944171F73967E8,
    ]


def test_rolling_for_many_at_once_gives_the_same_rolls():
    ids = [f"land{number}" for number in range(300)]
    together = dice.roll_each(7, 3, "order", ids)
    assert list(together) == [dice.roll_bits(7, 3, "", "order", id) for id in ids]
    assert not dice.roll_each(7, 3, "order", [])


def test_lua_rolls_the_same_numbers(start):
    seed = 2**63 - 1
    game = start(seed=seed, ai="idle").run(3)
    expected = (dice.roll_bits(seed, 3, "aria", "é", "borea") >> 11) / 2**53
    assert game.evaluate('land("aria"):roll("é", land("borea"))') == expected
    assert game.evaluate('land("aria"):roll("é", "borea")') == expected
    assert game.evaluate('land("aria"):rolls("é", world.lands)[2]') == expected
    assert game.evaluate('land("aria"):rolls("é", { "borea" })[1]') == expected
