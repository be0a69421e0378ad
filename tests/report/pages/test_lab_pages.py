import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers import command_json, shared_pool, star
from realpolitik import lab
from realpolitik.errors import ScenarioError
from realpolitik.lab.stats import Tally
from realpolitik.report.figures import number, percent, share
from realpolitik.report.pages import lab as pages
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.axes import Scale

MARKUP = "</script><img src=x onerror=alert(1)>"
WAR = 'happened("war_declared")'
WARS = {"wars": 'count("war_declared")'}
AGGRESSION = "classic.standard.aggression"


@pytest.fixture
def options():
    with ThreadPoolExecutor(1) as executor:
        settings = {"lands.aria.name": MARKUP, "name": MARKUP, "turns": 50, AGGRESSION: 8}
        yield {"seeds": "1..10", "executor": executor, "settings": settings}


@pytest.fixture
def show(visit, tmp_path):
    """Opens a result's page on a phone, and checks what every page must do."""

    def show(result):
        pages.write(result, tmp_path / "page.html", f"realpolitik {MARKUP}")
        tab = visit(tmp_path / "page.html", viewport={"width": 380, "height": 700})
        assert tab.inner_text("#command") == f"realpolitik {MARKUP}"
        assert tab.locator("#command").bounding_box()["height"] < 55, "it is broken into lines"
        assert MARKUP in tab.inner_text("h1")
        assert tab.locator("img, script").count() == 0
        assert tab.evaluate("document.documentElement.scrollWidth") <= 380
        return tab

    return show


def part(tab, heading):
    return tab.locator("section", has=tab.locator(f"> h2:text-is('{heading}')"))


def test_batch(show, options):
    metrics = WARS | {MARKUP: "0.5", "nothing": "nil", "word": f'"{MARKUP}"'}
    result = lab.batch("duel", metrics=metrics, **options)
    tab = show(result)
    bars = part(tab, "Metrics").locator("figure").first.locator(".bar").all()
    heights = [float(bar.get_attribute("height")) for bar in bars]
    games = [each.games for each in result.metrics["wars"].histogram]
    assert [it / sum(heights) for it in heights] == pytest.approx(
        [it / 10 for it in games], abs=0.01
    )
    assert "No value in 10 games" in part(tab, "Metrics").inner_text()

    borea = result.lands["borea"]
    cells = part(tab, "Who wins").locator("tr", has_text="Borea").locator("td").all_inner_texts()
    assert (cells[1], cells[3]) == (share(borea.wins), share(borea.survival))
    assert part(tab, "Survival").locator("polyline").count() == 3
    hint = f"Borea declares war on {MARKUP} in {percent(borea.attacks['aria'] / 10)} of games"
    assert tab.get_by_title(hint).count() == 1


def test_the_survival_chart_has_every_land_that_dies(start, write):
    lands = [(f"p{number}", f"land{number}", 0) for number in range(30)]
    doom = """mod.on("turn_end", function()
      if world.turn <= 10 then world.edit { province = "p" .. world.turn, owner = "land0" } end
    end)"""
    result = lab.batch(start(star(*lands), doom), seeds="1..2", turns=12, executor=shared_pool())
    chart = re.search("Games in which a land is alive.*?</svg>", pages.page(result))[0]
    assert set(re.findall(r"<title>(Land\d+)", chart)) == {f"Land{it}" for it in range(1, 11)}


def test_a_sweep_has_a_curve_for_each_setting_of_the_other_key(show, options):
    sweep = {"rules.tax": [1, 2], AGGRESSION: [8, 0, 2]}
    del options["settings"][AGGRESSION]
    result = lab.batch("duel", metrics=WARS, sweep=sweep, **options | {"seeds": "1..3"})
    tab = show(result)
    chart = part(tab, "Over the sweep").locator("figure").first
    assert chart.locator("polyline").count() == 2
    groups = sorted(result.groups, key=lambda group: list(group.settings.values()))
    for hint, group in zip(chart.locator("circle").all_text_contents(), groups, strict=True):
        tax, mean = group.settings["rules.tax"], group.metrics["wars"].mean
        assert hint.startswith(f"rules.tax={tax} {number(mean)} (")


@pytest.mark.parametrize("when", [WAR, "false"])
def test_odds(show, options, when):
    result = lab.odds("duel", when, **options)
    tab = show(result)
    assert tab.inner_text(".headline strong") == percent(result.chance)
    assert tab.get_attribute(".whisker .range", "x2") == f"{100 * result.interval.high:.1f}%"
    assert tab.locator(".chart").count() == (2 if result.hits else 0)


def test_compare(show, options):
    result = lab.compare("duel", with_settings={AGGRESSION: 0}, metrics=WARS, **options)
    tab = show(result)
    cells = part(tab, "Metrics").locator("td").all_inner_texts()
    assert cells[:3] + cells[-1:] == [
        "wars",
        number(result.metrics["wars"].base.mean),
        "0",
        "lower",
    ]
    assert f"part in turn {result.story.parting.turn}." in tab.text_content("main")
    assert all(it.strip() for it in tab.locator(".changes th").all_text_contents())
    rights = "(cells) => cells.map((it) => it.getBoundingClientRect().right)"
    assert max(tab.eval_on_selector_all(".changes td:last-child", rights)) <= 380


def test_a_clear_interval_with_too_few_seeds_says_how_many_would_do(options):
    def poorer(seeds):
        how = options | {"seeds": seeds, "ai": "idle", "turns": 1}
        gold = {"gold": 'land("aria").gold'}
        return lab.compare("duel", with_settings={"lands.aria.gold": 0}, metrics=gold, **how)

    few = poorer("1..5")
    assert few.metrics["gold"].interval.high < 0 and few.verdict == "inconclusive"
    doubt = "5 seeds differ, and 6 must; about 6 seeds would settle it"
    assert doubt in pages.page(few)
    assert poorer("1..6").verdict == "different"


def test_the_mean_of_a_count_has_no_negative_bound():
    tally = Tally()
    for count in (0, 0, 0, 0, 3):
        tally.add(count)
    assert charts.summary(tally.distribution()).startswith("Mean 0.600 (0 to ")


def test_a_page_never_replaces_the_variants_mod(options, write):
    mod = write("variant.lua", "-- precious")
    result = lab.compare("duel", with_mods=[mod], **options | {"seeds": "1..2", "turns": 1})
    with pytest.raises(ScenarioError, match="would overwrite the mod"):
        pages.write(result, mod)
    assert mod.read_text() == "-- precious"


def test_tournament(show, options):
    result = lab.tournament("duel", ["classic", "idle"], **options)
    cells = part(show(result), "Who wins").locator("tr", has_text="idle").locator("td")
    assert cells.all_inner_texts()[2] == percent(result.ais["idle"].share)


def test_games_that_all_fail_are_listed(show, options, write):
    options["mods"] = [write("bad.lua", f'mod.on("turn_end", function() error("{MARKUP}") end)')]
    options["seeds"] = "1..2"
    for result in (
        lab.batch("duel", **options),
        lab.batch("duel", sweep={"difficulty": ["easy", "hard"]}, **options),
        lab.odds("duel", WAR, **options),
        lab.compare("duel", with_settings={AGGRESSION: 0}, **options),
        lab.tournament("duel", ["classic", "idle"], **options),
    ):
        tab = show(result)
        assert MARKUP in part(tab, "Failures").inner_text()
        assert tab.locator(".headline").count() == 0


def test_the_command_line_writes_its_own_command(tmp_path):
    words = ("odds", "duel", "--when", "true", "--seeds", "1", "--jobs", "1", "--html", "o.html")
    assert command_json(*words, cwd=tmp_path)["hits"] == 1
    assert f"realpolitik {' '.join(words)}" in (tmp_path / "o.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("ends", [(0, 0), (-3, 7), (0.001, 0.0012), (5, 1e15), (-1e300, 1e300)])
def test_a_scale_holds_its_values_and_has_a_few_distinct_ticks(ends):
    scale = Scale.over(ends, widen=True)
    assert all(-1e-9 <= scale.share(end) <= 1 + 1e-9 for end in ends)
    assert 2 <= len({label for _, label in scale.ticks}) == len(scale.ticks) <= 8
