import pytest

from realpolitik import Limits, lab


@pytest.fixture
def run(write, pool):
    """Runs a test file of a mod that has a module `sums`."""

    def run(text, **options):
        write("hawk/init.lua", "return mod.settings { margin = 2 }")
        write("hawk/sums.lua", "return { add = function(a, b) return a + b end }")
        folder = write("hawk/tests/test_sums.lua", text).parent.parent
        return {it.name: it for it in lab.test(folder, executor=pool, **options)}

    return run


def test_each_form_of_case_is_reported_by_name_in_the_order_of_the_file(run):
    found = run("""
        local sums = require "sums"
        function test_global() assert(sums.add(1, 1) == 2) end
        for n = 1, 2 do test("called " .. n, function() assert_equal(sums.add(n, 1), 2) end) end
        return { returned = function() assert_near(sums.add(0.1, 0.2), 0.3) end }
    """)
    assert [(name, it.line, it.status) for name, it in found.items()] == [
        ("test_global", 3, "passed"),
        ("called 1", 4, "passed"),
        ("called 2", 4, "failed"),
        ("returned", 5, "passed"),
    ]
    assert found["called 2"].message.startswith("hawk/tests/test_sums.lua:4: expected 2, but got 3")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (
            'assert_equal({ { 1 }, b = world.land("aria") }, { { 1 }, b = world.lands[1] })',
            None,
        ),
        ("assert_equal(world.lands, { world.lands[1], world.lands[2] })", None),
        ('assert_error(function() error("no gold") end, "gold")', None),
        ("assert_equal({ 1 }, { 1, 2 })", "expected { 1, 2 }, but got { 1 }"),
        ("assert_equal({ 1, 2 }, { 1 })", "expected { 1 }, but got { 1, 2 }"),
        ("assert_near(1, 1.2, 0.1)", "give or take 0.1"),
        ("assert_near(0 / 0, 1)", "finite number"),
        ("assert_error(function() end)", "there was none"),
        ('assert_error(function() error("no gold") end, "army")', "no gold"),
        ('assert(false, "my words")', "my words"),
        ("return 1 == 2", "returned false"),
        ('require("sums").add(nil, 1)', "hawk/sums.lua:1"),
    ],
)
def test_assertions(run, body, complaint):
    [verdict] = run(f'require "sums" test("case", function() {body} end)').values()
    assert verdict.passed == (complaint is None)
    assert (complaint or "") in verdict.message


def test_cases_share_nothing_and_one_that_hangs_stops_no_other(run):
    text = """
        local function stage()
          assert(not mod.storage.staged and world.province("ardent").army > 1)
          mod.storage.staged = world.edit { province = "ardent", army = 1 }
          assert_equal(world.province("ardent").army, 1)
        end
        test("first", function() stage() end)
        test("hangs", function() ("a"):rep(3000):find(".-.-.-.-.-.-b") end)
        test("last", function() stage() end)
    """
    found = run(text, limits=Limits(seconds=1))
    assert [it.passed for it in found.values()] == [True, False, True]
    assert "ran too long" in found["hangs"].message


def test_settings_and_the_scenario_can_be_chosen(run):
    text = """-- scenario: ultimatum
        local settings = require "hawk"
        test("case", function() assert_equal({ #world.lands, settings.margin }, { 3, 7 }) end)"""
    assert run(text, settings={"hawk.margin": 7})["case"].passed


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("assert(1 < 2)", "passed"),
        ("assert(1 > 2)", "failed"),
        ("test(", "failed"),
        ("-- assert", "invalid"),
    ],
)
def test_a_file_without_cases(run, text, status):
    assert [it.status for it in run(text).values()] == [status]


def test_a_mod_of_one_file_has_its_tests_beside_it(write, pool):
    mod = write("dove.lua", "return { wings = 2 }")
    write(
        "test_dove.lua", 'local it = require "dove" test("flies", function() assert(it.wings) end)'
    )
    assert [(it.name, it.passed) for it in lab.test(mod, executor=pool)] == [("flies", True)]
    write("dove.lua", "nonsense(")
    assert [it.status for it in lab.test(mod, executor=pool)] == ["invalid"]


def test_a_dependency_is_found_beside_the_mod(run, write):
    write("base.lua", "return { ground = 1 }")
    write("hawk/mod.toml", {"depends": ["base"]})
    assert run('local base = require "base" test("a", function() assert(base.ground) end)')[
        "a"
    ].passed
