"""A scenario's `[[expect]]` entries as tests."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from realpolitik.errors import ModError, ScenarioError
from realpolitik.files.schema import ExpectSpec
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.loopholes import search
from realpolitik.lab.results import Rate
from realpolitik.lab.stats import exact, rate, wilson
from realpolitik.lab.studies.batch import label
from realpolitik.lab.suites.verdicts import Example, Status, Verdict
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import LabGame, Setup

#: For each kind of claim, the value of its condition that settles it, and whether it then holds.
_SETTLED_BY = {"eventually": (True, True), "always": (False, False), "never": (True, False)}
_BROKEN = {
    "eventually": "never came true",
    "always": "was false after some turn",
    "never": "came true",
    "finally": "was false at the end",
    "no_loophole": "is a loophole",
}
_KINDS = "eventually, always, never, finally or no_loophole"
#: So many seeds count before a verdict ends the test, so that a failure has several to show.
FEWEST_RUNS = 10


@dataclass(frozen=True)
class _Claim:
    kind: str
    condition: str
    given: str | None
    #: In the place of a condition, for `no_loophole`.
    orders: tuple[str, ...] = ()

    @property
    def conditions(self) -> dict[str, str]:
        if self.orders:
            return {}
        return {self.kind: self.condition} | ({} if self.given is None else {"given": self.given})


@dataclass(frozen=True)
class _Outcome:
    counts: bool
    held: bool
    turn: int
    #: What went wrong, if it takes a sentence to say.
    text: str = ""


def _play(setup: Setup, claim: _Claim, seed: int) -> _Outcome:
    if claim.orders:
        turn, text = search.try_again(setup, seed, claim.orders)
        return _Outcome(True, not text, turn, text)
    game = setup.start(seed)
    counts, settled_in = claim.given is None, None
    settling, held = _SETTLED_BY.get(claim.kind, (None, False))
    for _ in setup.play(game):
        counts = counts or game.is_true(claim.given or "")
        is_open = settled_in is None and settling is not None
        if is_open and game.is_true(claim.condition) == settling:
            settled_in = game.turn
        if counts and settled_in is not None:
            return _Outcome(True, held, settled_in)
    if claim.kind == "finally":
        return _Outcome(counts, counts and game.is_true(claim.condition), game.turn)
    return _Outcome(counts, not held, game.turn)


def _begun(runner: Runner, setup: Setup, turn: int) -> Setup | None:
    """With the scenario's own seed played to the end of that turn."""
    first = replace(setup, turns=max(0, turn - setup.blueprint.turn))
    runner.expect(1)
    [(_, blueprint)] = runner.play([first.tasks(_last_moment)(setup.own_seed())])
    return replace(setup, blueprint=blueprint) if blueprint else None


def _last_moment(setup: Setup, seed: int) -> Blueprint:
    return setup.finish(setup.start(seed)).blueprint()


@dataclass
class _Evidence:
    #: The seeds that count, by whether the claim held, and how the first of each went.
    seeds: dict[bool, list[int]] = field(default_factory=lambda: {True: [], False: []})
    firsts: dict[bool, _Outcome] = field(default_factory=dict)
    unplayed: int = 0

    @property
    def runs(self) -> int:
        return len(self.seeds[True]) + len(self.seeds[False])

    @property
    def seen(self) -> Rate:
        return rate(len(self.seeds[True]), self.runs, exact if self.unplayed else wilson)

    def supports(self, chance: tuple[float, float]) -> bool:
        return bool(self.runs) and chance[0] <= len(self.seeds[True]) / self.runs <= chance[1]

    def is_settled(self, chance: tuple[float, float], unplayed: int) -> bool:
        """Whether `supports` would say the same, whatever those seeds gave."""
        held, most = len(self.seeds[True]), self.runs + unplayed
        least_share, most_share = held / most, (held + unplayed) / most
        is_inside = chance[0] <= least_share and most_share <= chance[1]
        return is_inside or most_share < chance[0] or least_share > chance[1]


@dataclass(frozen=True)
class Expectation:
    setup: Setup
    index: int
    #: Given from outside, in the place of its own.
    seeds: Sequence[int] | None = None

    @property
    def spec(self) -> ExpectSpec:
        return self.setup.blueprint.scenario.expect[self.index]

    @property
    def name(self) -> str:
        claims = (f"{kind} {condition}" for kind, condition in self._claims().items())
        return self.spec.name or " ".join(next(claims, f"expect {self.index + 1}").split())

    @property
    def file(self) -> str:
        return self.setup.blueprint.origins.name

    @property
    def line(self) -> int | None:
        return self.setup.blueprint.origins.problem(("expect", self.index), "").line

    def _claims(self) -> dict[str, str]:
        spec = self.spec
        orders = None if spec.no_loophole is None else ", ".join(spec.no_loophole)
        claims = (spec.eventually, spec.always, spec.never, spec.finally_, orders)
        given = zip(_BROKEN, claims, strict=True)
        return {kind: condition for kind, condition in given if condition is not None}

    def _mistake(self, key: str | None, message: str) -> ScenarioError:
        path = ("expect", self.index, key) if key else ("expect", self.index)
        return ScenarioError(self.setup.blueprint.origins.problem(path, message))

    @contextmanager
    def _blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except ScenarioError as error:
            raise self._mistake(key, error.problems[0].message) from None

    def run(self, runner: Runner) -> Verdict:
        try:
            return self._judge(runner)
        except (ScenarioError, ModError) as error:
            is_in_play = isinstance(error, ModError) and error.turn is not None
            status: Status = "crashed" if is_in_play else "invalid"
            return Verdict(self.name, self.file, self.line, status, str(error))

    def _judge(self, runner: Runner) -> Verdict:
        spec, claim = self.spec, self._claim()
        chance = spec.chance or (1.0, 1.0)
        setup = replace(self.setup, turns=spec.turns) if self.setup.turns is None else self.setup
        verdict = partial(Verdict, self.name, self.file, self.line)
        seeds = self._seeds()

        def crashed(message: str) -> Verdict:
            return verdict("crashed", message, failures=tuple(runner.failures))

        if spec.from_turn is not None:
            if not (begun := _begun(runner, setup, spec.from_turn)):
                return crashed("its game did not get there")
            setup = begun
        sample = setup.sample(seeds)
        self._proofread(sample, claim)
        control = self._control(setup, seeds)

        def example(played: Setup, seed: int, turn: int) -> Example:
            played = played.amend(orders=claim.orders)
            command = replace(played, turns=turn - sample.turn).command(seed)
            return Example(seed, turn, command, (*claim.conditions.values(),), played.blueprint)

        evidence = _gather(runner, setup, claim, seeds, spec.chance, FEWEST_RUNS)
        if runner.failures:
            return crashed("not every game finished")
        if not evidence.runs:
            message = f"given {claim.given} came true in no seed, so nothing was tested"
            shown = example(setup, seeds[0], setup.last_turn(sample))
            return verdict("failed", message, example=shown)
        seen = evidence.seen
        warning = _doubt(chance, seen.interval, seen.runs) if spec.chance else None
        verdict = partial(verdict, seen=seen, warning=warning, unplayed=evidence.unplayed)
        if not evidence.supports(chance):
            too_often = seen.share > chance[1]
            against = tuple(evidence.seeds[too_often])
            message = evidence.firsts[too_often].text or f"{claim.condition} {_BROKEN[claim.kind]}"
            if spec.chance:
                how, wanted = "often" if too_often else "seldom", _percents(chance)
                message = f"{claim.kind} {claim.condition} held too {how}; wanted {wanted}"
            shown = example(setup, against[0], evidence.firsts[too_often].turn)
            return verdict("failed", message, seeds=against, example=shown)
        if control is None:
            return verdict("passed")

        evidence = _gather(runner, control, claim, seeds, spec.chance, 1)
        if runner.failures:
            return crashed("not every game of its control finished")
        if not evidence.supports(chance):
            return verdict("passed")
        message = f"it also holds with {label(spec.fails_with)}, where it should fail"
        held = bool(evidence.seeds[True])
        shown = example(control, evidence.seeds[held][0], evidence.firsts[held].turn)
        seen = evidence.seen
        return verdict("failed", message, seen=seen, example=shown, unplayed=evidence.unplayed)

    def _claim(self) -> _Claim:
        claims, chance = self._claims(), self.spec.chance
        if len(claims) != 1:
            fix = "split it into one [[expect]] for each" if claims else "add one"
            raise self._mistake(None, f"makes one claim: {_KINDS}; {fix}")
        if chance and chance[0] > chance[1]:
            raise self._mistake("chance", "give the lower share first")
        if chance == (0, 1):
            raise self._mistake("chance", "allows any share, so the test could not fail")
        orders = self.spec.no_loophole
        if orders is not None and (not orders or self.spec.given):
            raise self._mistake("no_loophole", "takes one order or more, and no 'given'")
        return _Claim(*claims.popitem(), self.spec.given, orders or ())

    def _seeds(self) -> Sequence[int]:
        if self.spec.seeds is None:
            return self.seeds or [self.setup.own_seed()]
        with self._blaming("seeds"):
            return self.seeds or read_seeds(self.spec.seeds)

    def _proofread(self, sample: LabGame, claim: _Claim) -> None:
        if claim.orders:
            with self._blaming("no_loophole"):
                search.read_orders(sample, claim.orders)
        for key, condition in claim.conditions.items():
            with self._blaming(key):
                sample.proofread(condition)

    def _control(self, setup: Setup, seeds: Sequence[int]) -> Setup | None:
        """A control that cannot even be played must not be taken for one that fails."""
        if not self.spec.fails_with:
            return None
        try:
            control = setup.amend(settings=self.spec.fails_with)
            control.sample(seeds)
        except ScenarioError as error:
            said = (str(replace(problem, file="", line=None)) for problem in error.problems)
            raise self._mistake("fails_with", "; ".join(said)) from None
        return control


def _gather(
    runner: Runner,
    setup: Setup,
    claim: _Claim,
    seeds: Sequence[int],
    chance: tuple[float, float] | None,
    fewest: int,
) -> _Evidence:
    """Until the verdict cannot change, and no warning would ask for the seeds that are left."""
    evidence = _Evidence(unplayed=len(seeds))
    runner.expect(len(seeds))
    for task, outcome in runner.play(map(setup.tasks(_play, claim), seeds)):
        evidence.unplayed -= 1
        if outcome and outcome.counts:
            evidence.seeds[outcome.held].append(task.seed)
            evidence.firsts.setdefault(outcome.held, outcome)
        if evidence.runs >= fewest and evidence.is_settled(chance or (1, 1), evidence.unplayed):
            seen = evidence.seen
            if not (chance and _doubt(chance, seen.interval, seen.runs)):
                break
    return evidence


def _percents(shares: tuple[float, float]) -> str:
    return " to ".join(f"{100 * share:.3g}%" for share in shares)


def _doubt(chance: tuple[float, float], interval: tuple[float, float], runs: int) -> str | None:
    if not any(interval[0] < bound < interval[1] for bound in chance):
        return None
    return (
        f"too few seeds ({runs:,}) to tell whether the chance is {_percents(chance)}: "
        f"it could be {_percents(interval)}"
    )
