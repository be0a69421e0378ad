"""How often tricks are named, by simulation: each game's gain is drawn, and no game is played."""

import random
from itertools import pairwise

import pytest

from realpolitik.lab.auditing.auditor import Entry
from realpolitik.lab.auditing.exploits import ExploitTally, looks
from realpolitik.lab.auditing.tricks import Ending

HONEST = Ending({"a": 5000, "b": 5000}, ["a"], "honest")
TRICKS, SEEDS = 15, 24


def judged(draw, dice, bar=None):
    tally, stops = ExploitTally("trick", Entry(0, ""), TRICKS, bar), looks(SEEDS)
    for first, last in pairwise([0, *stops]):
        for seed in range(first, last):
            score = round(5000 + 100 * draw(dice))
            tally.add(
                seed, HONEST, {("a",): Ending({"a": score, "b": 10_000 - score}, ["a"], "other")}
            )
        tally.look(last, SEEDS)
        if not tally.is_open:
            break
    return tally


HARMLESS = {
    "normal": lambda dice: dice.gauss(0, 10),
    "coin": lambda dice: dice.choice((-5, 5)),
    "seldom": lambda dice: (dice.random() < 0.2) * dice.gauss(0, 10),
    "skewed": lambda dice: 5 - dice.expovariate(1 / 5),
}


@pytest.mark.parametrize(
    "draw", ["normal", *(pytest.param(name, marks=pytest.mark.claims) for name in [*HARMLESS][1:])]
)
def test_an_audit_of_harmless_tricks_seldom_names_one(draw):
    dice, audits = random.Random(1), 500
    named = sum(
        any(judged(HARMLESS[draw], dice).verdict == "pays" for _ in range(TRICKS))
        for _ in range(audits)
    )
    assert named <= 0.05 * audits


def test_a_trick_that_pays_is_named_and_a_harmless_one_costs_few_games():
    dice = random.Random(1)
    assert (
        sum(judged(lambda dice: dice.gauss(15, 10), dice).verdict == "pays" for _ in range(100))
        > 85
    )
    assert sum(judged(HARMLESS["normal"], dice).games for _ in range(100)) < 100 * SEEDS / 3


def test_a_trick_whose_gain_is_less_than_its_noise_is_mostly_named():
    dice = random.Random(1)
    verdicts = [judged(lambda dice: dice.gauss(8, 10), dice).verdict for _ in range(500)]
    assert verdicts.count("pays") > 0.6 * 500


@pytest.mark.parametrize("gain", [0, 5, 15])
def test_the_interval_holds_the_gain_wherever_the_trick_is_stopped(gain):
    dice = random.Random(1)
    intervals = (judged(lambda dice: dice.gauss(gain, 10), dice).interval for _ in range(300))
    assert sum(low <= gain / 100 <= high for low, high in intervals) > 0.94 * 300
