"""`audit`: what is absurd in an AI's games, and which cheap tricks beat it."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Unpack

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.game.blueprint import PathLike
from realpolitik.lab.auditing import exploits as cheats
from realpolitik.lab.auditing.auditor import Auditor, Entry, Sighting, Watched, watched
from realpolitik.lab.auditing.exploits import Ending, ExploitTally, Side
from realpolitik.lab.auditing.findings import FindingTally
from realpolitik.lab.auditing.results import Audit, Exploit, Finding
from realpolitik.lab.auditing.written_tests import TestWriter
from realpolitik.lab.studies.entrants import Entrants, with_entrants
from realpolitik.lab.studies.tournament import Field
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.in_order import Task
from realpolitik.lab.workers.setups import LabGame, Setup, StudyOptions, Subject, open_study
from realpolitik.support import suggestions

#: Fewer than other studies play, since each seed is also played twice for every trick.
DEFAULT_SEEDS = range(1, 25)


def audit(
    scenario: Subject,
    entrants: Entrants = (),
    *,
    exploits: bool | Iterable[str] = True,
    most: Mapping[str, float] | None = None,
    write_tests: PathLike | None = None,
    **options: Unpack[StudyOptions],
) -> Audit:
    """Watch every seed's game (by default 1..24) for faults, and play it again with each trick.

    `entrants`, as in a tournament, are dealt to the lands in turn, in the place of their own AIs.
    `exploits` may name the tricks to try. `most` gives the highest rate allowed to a finding, or
    the highest gain to a trick; `exceeded` then lists those above it. `write_tests` is a folder.
    """
    plain, seeds, runner = open_study(scenario, options)
    seeds, most = seeds or DEFAULT_SEEDS, dict(most or {})
    plain, bots = _entered(plain, entrants, seeds)
    auditor = Auditor.join(plain, bots)
    mod, sample = auditor.mod.name, auditor.setup.sample(seeds)
    checks, declared = auditor.catalogue(sample.seed)
    tricks = _chosen(declared, exploits, sample)
    _check_most(most, checks, tricks, declared)
    writer = None if write_tests is None else TestWriter(Path(write_tests), plain, auditor, checks)
    warn_of_unused_ais(sample)
    seats = cheats.seats(sample, bots)
    if not seats and not plain.bots:
        warnings.warn("no land has an AI, so there is nobody to audit", GameWarning, stacklevel=3)

    rushing = _ending_when_it_does(auditor, sample)
    found = {name: FindingTally(name, entry) for name, entry in checks.items()}
    gains = {name: ExploitTally(name, entry) for name, entry in tricks.items()}
    games = 0
    with runner:
        runner.expect(len(seeds) * (1 + len(tricks) * len(cheats.sides(seats, 0))))
        played = runner.play(_tasks(auditor, rushing, tricks, seats, seeds))
        for seed in seeds:
            ordinary, sides = next(played)[1], cheats.sides(seats, seed)
            cheated = {name: {side: next(played)[1] for side in sides} for name in tricks}
            if not ordinary:
                continue
            games += 1
            for tally in found.values():
                tally.add(seed, ordinary[0])
            for name, endings in cheated.items():
                # With a side missing, the seats would be uneven.
                if endings and all(endings.values()):
                    gains[name].add(seed, ordinary[1], endings)
        fields = auditor.setup.fields(sample, runner.failures)
        explain = partial(_why, auditor.setup if _needs_mod(auditor, sample) else plain)
        findings = {name: tally.finding(explain) for name, tally in found.items()}
        tests = writer.write(findings, sample, runner) if writer else ()

    measured = {name: tally.exploit(rushing, mod) for name, tally in gains.items()}
    exceeded = tuple(_exceeded(most, findings, measured))
    return Audit(
        **fields, games=games, findings=findings, exploits=measured, exceeded=exceeded, tests=tests
    )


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
    return with_entrants(field.setup, seated), {id: it.name for id, it in seated.items() if it.bot}


def _is_playable(trick: Entry, sample: LabGame) -> bool:
    if trick.rule == "resources":
        return bool(sample.ruleset.resources)
    rule = sample.settings.get(f"rules.{trick.rule}")
    return rule is None or bool(rule.value)


def _chosen(
    tricks: dict[str, Entry], wanted: bool | Iterable[str], sample: LabGame
) -> dict[str, Entry]:
    if isinstance(wanted, bool):
        return {name: it for name, it in tricks.items() if wanted and _is_playable(it, sample)}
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
        if name not in checks and name not in declared:
            mistake = suggestions.unknown("finding or exploit", name, [*checks, *declared])
        elif name not in checks and name not in tricks:
            mistake = "that exploit is not being tried"
        elif type(rate) not in (int, float) or not 0 <= rate <= 1:
            mistake = f"a rate is a share from 0 to 1, such as 0.05, not {rate}"
        else:
            continue
        raise ScenarioError(Problem(mistake, "--max", key=name))


def _exceeded(
    most: Mapping[str, float], findings: Mapping[str, Finding], exploits: Mapping[str, Exploit]
) -> Iterator[str]:
    """A gain is noisy, so all of its interval must be above."""
    for name, allowed in most.items():
        if (findings[name].rate if name in findings else exploits[name].interval.low) > allowed:
            yield name


def _ending_when_it_does(auditor: Auditor, sample: LabGame) -> Setup:
    """A trick cannot see `--turns`, and some of them are all about the last turn."""
    setup, key = auditor.setup, f"{auditor.mod.name}.last_turn"
    last = setup.last_turn(sample)
    is_unset = key in sample.settings and not sample.settings[key].value
    return setup.amend(settings={key: last}) if is_unset and last != sample.horizon else setup


def _tasks(
    auditor: Auditor, rushing: Setup, tricks: Iterable[str], seats: list[str], seeds: Sequence[int]
) -> Iterator[Task]:
    mod = auditor.mod.name
    ordinary, cheating = auditor.setup.tasks(_watch, mod), rushing.tasks(cheats.play, mod)

    def command(trick: str, side: Side, seed: int) -> str | None:
        return cheats.cheating(rushing, mod, trick, side).command(seed)

    for seed in seeds:
        yield ordinary(seed)
        for trick in tricks:
            for side in cheats.sides(seats, seed):
                repeat = partial(command, trick, side)
                yield cheating(seed, command=repeat, variant=trick, arguments=(trick, side))


def _watch(setup: Setup, mod: str, seed: int) -> tuple[Watched, Ending]:
    game = setup.finish(setup.start(seed))
    return watched(game, mod), cheats.ending(game)


def _needs_mod(auditor: Auditor, sample: LabGame) -> bool:
    """Whether `why` must load it too: for its settings, or to resume a save just as we did."""
    own = (it for key, it in sample.settings.items() if key.startswith(f"{auditor.mod.name}."))
    return bool(auditor.setup.blueprint.progress) or any(len(it.history) > 1 for it in own)


def _why(setup: Setup, seed: int, seen: Sighting) -> str | None:
    toward = seen.other if seen.by == seen.land else seen.land
    words = ["--seed", str(seed), "--land", seen.by]
    words += ("--other", toward) if toward and toward != seen.by else ()
    return None if setup.bots else setup.blueprint.command("why", *words, "--turn", str(seen.turn))
