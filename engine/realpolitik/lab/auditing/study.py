"""`audit`: what is absurd in an AI's games, which tricks beat it, and what loopholes there are."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import partial
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any, Unpack

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.game.blueprint import PathLike
from realpolitik.lab.auditing.auditor import NAME, Entry, Sighting, catalogue, with_auditor
from realpolitik.lab.auditing.exploits import ExploitTally, looks
from realpolitik.lab.auditing.findings import FindingTally
from realpolitik.lab.auditing.results import SEARCH, Audit, Exploit, Finding, Loophole
from realpolitik.lab.auditing.tricks import Ordinary, Side, cheating, play, seats, sides, watch
from realpolitik.lab.auditing.written_tests import TestWriter
from realpolitik.lab.loopholes import search
from realpolitik.lab.results import Failure
from realpolitik.lab.studies.entrants import Entrants, with_entrants
from realpolitik.lab.studies.opening import open_study
from realpolitik.lab.studies.tournament import Field
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.in_order import Runner, Task
from realpolitik.lab.workers.setups import LabGame, Setup, StudyOptions, Subject
from realpolitik.support import suggestions

#: Fewer than other studies play, since a seed may also be played twice for every trick.
DEFAULT_SEEDS = range(1, 25)
#: So many seeds' checkpoints are held at once.
MOST_SEEDS_AT_ONCE = 64


def audit(
    scenario: Subject,
    entrants: Entrants = (),
    *,
    exploits: bool | Iterable[str] = True,
    most: Mapping[str, float] | None = None,
    write_tests: PathLike | None = None,
    **options: Unpack[StudyOptions],
) -> Audit:
    """Watch every seed's game (by default 1..24) for faults, try tricks, and search for loopholes.

    `entrants`, as in a tournament, are dealt to the lands in turn, in the place of their own AIs.
    `exploits` may name the tricks to try, and `"loopholes"` for the search. `most` gives the
    highest rate allowed to a finding, gain to a trick, or number of loopholes; `exceeded` then
    lists those above it. `write_tests` is a folder.
    """
    plain, seeds, runner = open_study(scenario, options)
    seeds, most = seeds or DEFAULT_SEEDS, dict(most or {})
    plain, bots = _entered(plain, entrants, seeds)
    audited = with_auditor(plain, bots)
    sample = audited.sample(seeds)
    checks, declared = catalogue(audited, sample.seed)
    declared.setdefault(SEARCH, Entry(0, ""))
    tricks = _chosen(declared, exploits, sample)
    _check_most(most, checks, tricks, declared)
    is_searching = tricks.pop(SEARCH, None) is not None
    writer = None if write_tests is None else TestWriter(Path(write_tests), plain, checks)
    warn_of_unused_ais(sample)
    tricksters = seats(sample, bots)
    if not tricksters and not plain.bots and not is_searching:
        warnings.warn("no land has an AI, so there is nobody to audit", GameWarning, stacklevel=3)

    bar = None if isinstance(exploits, bool) else 0
    gains = {
        name: ExploitTally(name, entry, len(tricks), most.get(name, bar))
        for name, entry in tricks.items()
    }
    found = {name: FindingTally(name, entry) for name, entry in checks.items()}
    games = _Games(runner, _ending_when_it_does(audited, sample), tricksters)
    with runner:
        games.play(seeds, found.values(), gains)
        turns = plain.last_turn(sample) - sample.turn
        loopholes = games.search(plain, turns) if is_searching else []
        fields = audited.fields(sample, games.failures)
        explain = partial(_why, audited if _needs_mod(audited, sample) else plain)
        findings = {name: tally.finding(explain) for name, tally in found.items()}
        tests = writer.write(findings, loopholes, runner) if writer else ()

    measured = {name: tally.exploit(games.setup) for name, tally in gains.items()}
    return Audit(
        **fields,
        games=len(games.finished),
        findings=findings,
        exploits=measured,
        loopholes=tuple(loopholes),
        moments=games.moments,
        exceeded=tuple(_exceeded(most, findings, measured, loopholes)),
        tests=tests,
    )


class _Games:
    """All that an audit plays."""

    def __init__(self, runner: Runner, setup: Setup, seats: list[str]) -> None:
        self._runner, self.setup, self._seats = runner, setup, seats
        self.failures: list[Failure] = []
        #: The seeds whose ordinary games were played to the end.
        self.finished: list[int] = []
        self.moments = 0

    def _results(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Any]]:
        self._runner.expect(len(tasks))
        yield from self._runner.play(tasks)
        self.failures += self._runner.failures

    def play(
        self,
        seeds: Sequence[int],
        checks: Iterable[FindingTally],
        gains: Mapping[str, ExploitTally],
    ) -> None:
        """In waves. After each, only the tricks that are still in doubt are played on."""
        for first, last in pairwise([0, *looks(len(seeds))]):
            in_doubt = {name: tally for name, tally in gains.items() if tally.is_open}
            for at in range(first, last, MOST_SEEDS_AT_ONCE):
                some = seeds[at : min(last, at + MOST_SEEDS_AT_ONCE)]
                ordinary = self._watch(some, list(in_doubt))
                for seed, game in ordinary.items():
                    for tally in checks:
                        tally.add(seed, game.watched)
                self._cheat(ordinary, in_doubt)
            for gain in in_doubt.values():
                gain.look(last, len(seeds))

    def _watch(self, seeds: Sequence[int], tricks: list[str]) -> dict[int, Ordinary]:
        rehearsal = {f"{NAME}.rehearsed": tricks, f"{NAME}.tricksters": self._seats}
        setup = self.setup.amend(settings=rehearsal if tricks and not self.setup.bots else {})
        make = setup.tasks(watch, tricks)
        tasks = [make(seed, arguments=(sides(self._seats, seed),)) for seed in seeds]
        games = {task.seed: game for task, game in self._results(tasks) if game}
        self.finished += games
        return games

    def _cheat(self, ordinary: Mapping[int, Ordinary], gains: Mapping[str, ExploitTally]) -> None:
        def command(trick: str, side: Side, seed: int) -> str | None:
            return cheating(self.setup, trick, side).command(seed)

        make = self.setup.tasks(play)
        tasks = [
            make(seed, command=partial(command, *how), variant=how[0], arguments=(*how, shared))
            for seed, game in ordinary.items()
            for how, shared in game.partings.items()
        ]
        played = {(task.seed, *task.arguments[:2]): ending for task, ending in self._results(tasks)}
        for seed, game in ordinary.items():
            for trick, tally in gains.items():
                halves = sides(self._seats, seed)
                endings = {side: played.get((seed, trick, side), game.ending) for side in halves}
                # With a side missing, the seats would be uneven.
                if endings and all(endings.values()):
                    tally.add(seed, game.ending, endings)

    def search(self, plain: Setup, turns: int) -> list[Loophole]:
        make = plain.tasks(search.search, variant=SEARCH)
        tasks = [
            make(seed, arguments=(search.moments_of(at, len(self.finished), turns),))
            for at, seed in enumerate(self.finished)
        ]
        searched = [(task, cases) for task, cases in self._results(tasks) if cases is not None]
        self.moments = sum(len(task.arguments[0]) for task, _ in searched)
        return search.merged(case for _, cases in searched for case in cases)


def _entered(
    setup: Setup, entrants: Entrants, seeds: Sequence[int]
) -> tuple[Setup, dict[str, str]]:
    """With the name of each function or program among them, by its land."""
    if isinstance(entrants, Sized) and not entrants:
        return setup, {}
    field = Field(setup, entrants, seeds)
    if len(field.entries) > len(field.seats):
        raise ScenarioError(f"there are only {len(field.seats)} lands for the entrants to take")
    seated = dict(zip(field.seats, cycle(field.entries)))
    names = {land: entry.name for land, entry in seated.items() if entry.bot}
    return with_entrants(field.setup, seated), names


def _is_playable(trick: Entry, sample: LabGame) -> bool:
    if trick.rule == "resources":
        return bool(sample.ruleset.resources)
    rule = sample.settings.get(f"rules.{trick.rule}")
    return rule is None or bool(rule.value)


def _chosen(
    tricks: dict[str, Entry], wanted: bool | Iterable[str], sample: LabGame
) -> dict[str, Entry]:
    if isinstance(wanted, bool):
        wanted = [name for name in tricks if wanted and _is_playable(tricks[name], sample)]
    names = [wanted] if isinstance(wanted, str) else list(wanted)
    for name in names:
        if name not in tricks:
            raise ScenarioError(Problem(suggestions.unknown("trick", name, tricks), "--exploit"))
    return {name: entry for name, entry in tricks.items() if name in names}


def _check_most(
    most: Mapping[str, float],
    checks: Mapping[str, Entry],
    tricks: Mapping[str, Entry],
    declared: Mapping[str, Entry],
) -> None:
    for name, rate in most.items():
        is_share = type(rate) in (int, float) and 0 <= rate <= 1
        if name not in checks and name not in declared:
            mistake = suggestions.unknown("finding or exploit", name, [*checks, *declared])
        elif name not in checks and name not in tricks:
            mistake = "that exploit is not being tried"
        elif is_share or (name == SEARCH and rate >= 0):
            continue
        else:
            mistake = f"a rate is a share from 0 to 1, such as 0.05, not {rate}"
        raise ScenarioError(Problem(mistake, "--max", key=name))


def _exceeded(
    most: Mapping[str, float],
    findings: Mapping[str, Finding],
    exploits: Mapping[str, Exploit],
    loopholes: Sized,
) -> Iterator[str]:
    """A gain is noisy, so all of its interval must be above."""
    seen = {SEARCH: float(len(loopholes))}
    seen |= {name: exploit.interval.low for name, exploit in exploits.items()}
    seen |= {name: finding.rate for name, finding in findings.items()}
    return (name for name, allowed in most.items() if seen[name] > allowed)


def _ending_when_it_does(setup: Setup, sample: LabGame) -> Setup:
    """A trick cannot see `--turns`, and some of them are all about the last turn."""
    key = f"{NAME}.last_turn"
    last = setup.last_turn(sample)
    is_unset = key in sample.settings and not sample.settings[key].value
    return setup.amend(settings={key: last}) if is_unset and last != sample.horizon else setup


def _needs_mod(setup: Setup, sample: LabGame) -> bool:
    """Whether `why` must load it too: for its settings, or to resume a save just as we did."""
    own = (setting for key, setting in sample.settings.items() if key.startswith(f"{NAME}."))
    return bool(setup.blueprint.progress) or any(len(setting.history) > 1 for setting in own)


def _why(setup: Setup, seed: int, seen: Sighting) -> str | None:
    toward = seen.other if seen.by == seen.land else seen.land
    words = ["--seed", str(seed), "--land", seen.by]
    words += ("--other", toward) if toward and toward != seen.by else ()
    return None if setup.bots else setup.blueprint.command("why", *words, "--turn", str(seen.turn))
