"""The study and its command: rates, examples, limits, and other people's mods."""

import shlex
import shutil

import pytest

from lab.auditing.stages import PLANTED, STAGES, stage
from realpolitik import Game, ScenarioError, lab, report
from realpolitik.support import bundled

CHECKS = bundled.mods()["audit"] / "checks"
QUICK = ("--seeds", "1..2", "--no-exploits")

OWN_CHECK = """
mod.depends "audit"
local check = require("audit").check("NAME", { description = "Is too rich" })
require("audit").every(1, function(land)
  if land.gold > 500 then check.report { land = land, text = land.name .. " is rich." } end
end)
"""


@pytest.fixture
def loop(write):
    return write("loop.toml", STAGES["war_loop"])


def test_the_json_has_every_finding(cli_json, loop):
    result = cli_json("audit", loop, *QUICK)
    assert (result["games"], result["exploits"]) == (2, {})
    assert sorted(result["findings"]) == sorted(it.stem for it in CHECKS.glob("*.lua"))
    finding = result["findings"]["war_loop"]
    assert (finding["count"], finding["occasions"], finding["rate"]) == (4, 6, 4 / 6)
    assert finding["interval"][0] < finding["ais"]["war_loop"]["share"] < finding["interval"][1]
    assert [(it["seed"], it["land"]) for it in finding["examples"]] == [(1, "me"), (2, "me")]


@pytest.mark.parametrize(
    "options", [(), ("--set", "audit.hopeless_war.odds=3"), ("--difficulty", "hard")]
)
def test_the_command_of_an_example_shows_the_deed(cli, cli_json, write, options):
    found = cli_json("audit", write("stage.toml", STAGES["hopeless_war"]), *QUICK, *options)
    example = found["findings"]["hopeless_war"]["examples"][0]
    land, other = example["text"].partition(" with ")[0].split(" attacked ")
    done = cli(*shlex.split(example["why"])[1:])
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Turn {example['turn']}  {land} declares war on {other}" in done.stdout


def test_a_pile_on_is_explained_by_the_attacker(cli_json, write):
    found = cli_json("audit", write("ring.toml", STAGES["pile_on"]), *QUICK)
    example = found["findings"]["pile_on"]["examples"][0]
    assert f"--land {example['other']} --other victim" in example["why"]


@pytest.mark.parametrize(("rate", "code"), [("50%", 1), ("0.7", 0)])
def test_a_rate_over_its_most_fails_the_command(cli, loop, rate, code):
    done = cli("audit", loop, *QUICK, "--max", f"war_loop={rate}", "--max", "hoard=0")
    assert done.returncode == code
    assert ("war_loop: a rate of 66.7% is over" in done.stderr) == bool(code)
    assert "Me declared war on Victim again" in done.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--max", "war_lop=0.1"), "did you mean 'war_loop'"),
        (("--max", "war_loop=5"), "from 0 to 1"),
        (("--max", "war_loop=nan"), "from 0 to 1"),
        (("--max", "war_loop=few"), "0.05 or 5%"),
        (("--max", "war_loop"), "NAME=RATE"),
        (("--max", "extortion=0", "--no-exploits"), "not being tried"),
        (("--exploit", "extorsion"), "did you mean 'extortion'"),
        (("--exploit", "extortion", "--no-exploits"), "not both"),
        (("--set", "audit.hoard.turn=1"), "did you mean 'audit.hoard.turns'"),
    ],
)
def test_bad_options_are_refused(cli, words, message):
    done = cli("audit", "duel", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("name", ["rich", "hoard"])
def test_a_mod_adds_a_check_or_replaces_one_of_ours(write, pool, name):
    mod = write("mine.lua", OWN_CHECK.replace("NAME", name))
    scenario = write("stage.toml", STAGES["hoard"])
    result = lab.audit(scenario, seeds="1..2", exploits=False, mods=[mod], executor=pool)
    finding = result.findings[name]
    assert (finding.description, finding.count, finding.rate) == ("Is too rich", 2, 1)
    assert finding.examples[0].text == "Me is rich."


def test_a_mistake_in_a_check_names_its_line(cli, write):
    mod = write("mine.lua", OWN_CHECK.replace("text =", "txt ="))
    done = cli("audit", write("stage.toml", STAGES["hoard"]), *QUICK, "--mod", mod)
    assert done.returncode == 3
    assert "mine.lua:5" in done.stderr
    assert "did you mean 'text'" in done.stderr


def test_a_mod_that_is_named_audit_must_be_renamed(cli, loop, write):
    done = cli("audit", loop, *QUICK, "--mod", write("audit.lua", ""))
    assert (done.returncode, "rename it" in done.stderr) == (2, True)


def test_a_folder_named_audit_is_not_taken_for_the_mod(cli, loop, write, tmp_path, monkeypatch):
    write("audit/init.lua", 'error("not this one")')
    monkeypatch.chdir(tmp_path)
    done = cli("audit", loop, *QUICK, "--write-tests", ".")
    assert (done.returncode, done.stderr) == (0, "")
    assert cli("test", "test_war_loop.toml").returncode == 1


def test_a_changed_copy_of_the_mod_replaces_it(cli_json, loop, tmp_path):
    copy = shutil.copytree(bundled.mods()["audit"], tmp_path / "audit")
    (copy / "checks/hoard.lua").write_text("")
    assert "hoard" not in cli_json("audit", loop, *QUICK, "--mod", copy)["findings"]


def test_a_save_is_audited_from_where_it_stands(cli, cli_json, loop, tmp_path):
    Game(loop).run(5).save(save := tmp_path / "loop.save")
    example = cli_json("audit", save, *QUICK)["findings"]["war_loop"]["examples"][0]
    assert example["text"].endswith("2 wars in a row.")
    assert "Me declares war on Victim" in cli(*shlex.split(example["why"])[1:]).stdout
    assert "cannot hold a save" in cli("audit", save, "--write-tests", tmp_path / "t").stderr


def nag(game, land):
    if game.can(land, "demand", other="victim", kind="submit"):
        game.order(land, "demand", other="victim", kind="submit")


def test_a_bot_is_judged(write, pool):
    path = write("stage.toml", stage("meek"))
    result = lab.audit(path, seed=1, exploits=False, bots={"me": nag}, executor=pool)
    [example] = result.findings["offer_spam"].examples
    assert (example.land, example.why) == ("me", None)


def test_names_stay_text_on_the_page_and_in_a_terminal(cli, loop, tmp_path, pool):
    name = "<script>\x1b[31m%s"
    result = lab.audit(
        loop, seed=1, exploits=False, settings={"lands.me.name": name}, executor=pool
    )
    report.write_html(result, page := tmp_path / "audit.html")
    assert "&lt;script&gt;" in page.read_text()
    assert "<script>" not in page.read_text()
    done = cli("audit", loop, *QUICK, "--set", f"lands.me.name={name}", "--html", page)
    assert "%s declared war" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("name", ["war_loop", "pile_on", "hoard"])
def test_a_written_test_fails_until_the_ai_is_mended(cli, write, tmp_path, monkeypatch, name):
    ai = write("project/planted.lua", PLANTED.read_text())
    write("project/maps/stage.toml", STAGES[name] | {"mods": []})
    monkeypatch.chdir(tmp_path / "project")
    done = cli("audit", "maps/stage.toml", *QUICK, "--mod", ai.name, "--write-tests", "tests/ai")
    assert (done.returncode, done.stderr) == (0, "")

    monkeypatch.chdir(tmp_path)
    moved = (tmp_path / "project").rename(tmp_path / "moved")
    test = moved / f"tests/ai/test_{name}.toml"
    assert cli("test", test).returncode == 1
    (moved / ai.name).write_text(PLANTED.read_text().replace("fault = true", "fault = false"))
    assert cli("test", test).returncode == 0


def test_a_written_test_holds_every_option(cli, write, tmp_path):
    write("base.toml", {"extends": "europe", "set": {"classic.hard.aggression": 0}})
    bold = write("bold.lua", 'mod.set("classic.hard.aggression", 3)')
    options = ("--difficulty=hard", "--player=italy", "--ai=spain=utility", f"--mod={bold}")
    options += (
        "--order=2 italy declare_war other=france",
        "--turns=25",
        "--mod=plague",
        "--order=3 estonia declare_war other=russia",
    )
    done = cli("audit", tmp_path / "base.toml", *QUICK, *options, "--write-tests", tmp_path / "t")
    assert (done.returncode, done.stderr) == (0, "")
    written = Game(tmp_path / "t/test_hopeless_war.toml").run(25)
    events = cli("run", tmp_path / "base.toml", *options, "--events", tmp_path / "events.jsonl")
    assert events.returncode == 0
    assert len((tmp_path / "events.jsonl").read_text().splitlines()) == len(written.events)
    assert " passed" not in cli("test", tmp_path / "t").stdout.replace("0 passed", "")


def test_someones_own_test_is_not_written_over(loop, write, tmp_path):
    own = write("tests/test_war_loop.toml", "# Mine\n")
    with pytest.raises(ScenarioError, match="was not written by audit"):
        lab.audit(loop, write_tests=tmp_path / "tests")
    assert own.read_text() == "# Mine\n"
