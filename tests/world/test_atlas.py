from realpolitik.world.atlas import Atlas


def atlas(*borders):
    ids = sorted({id for a, b, _ in borders for id in (a, b)})
    return Atlas(ids, borders)


def test_distance_takes_a_detour_round_a_slow_border():
    assert atlas(("a", "c", 5), ("a", "b", 1), ("b", "c", 1)).distances(0) == {0: 0, 1: 1, 2: 2}


def test_of_equal_cuts_the_one_nearest_the_source_is_given():
    row = atlas(("a", "b", 1), ("b", "c", 1), ("c", "d", 1), ("d", "e", 1))
    assert row.cut([0], [4], {1: 9, 2: 3, 3: 3}) == (3, [2])
    assert row.cut([4], [0], {1: 9, 2: 3, 3: 3}) == (3, [3])


def test_a_cut_covers_parallel_ways_and_only_passable_provinces():
    diamond = atlas(("a", "b", 1), ("a", "c", 1), ("b", "d", 1), ("c", "d", 1))
    assert diamond.cut([0], [3], {1: 2, 2: 5}) == (7, [1, 2])
    assert diamond.cut([0], [3], {2: 5}) == (5, [2])
    assert diamond.cut([0], [3], {}) == (0, [])
    assert diamond.cut([0], [1], {2: 5}) is None
