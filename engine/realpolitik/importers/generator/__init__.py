"""Invented maps: a natural one, or one on which every seat is the same."""

from realpolitik.importers.pipeline.draft import Draft
from realpolitik.importers.pipeline.finish import finish
from realpolitik.importers.pipeline.result import Map
from realpolitik.support.limits import DEFAULT_LIMITS, Limits

TURNS = 150


def generate(
    provinces: int,
    lands: int,
    *,
    seed: int = 1,
    symmetric: bool = False,
    limits: Limits | None = None,
) -> Map:
    """A connected map of `provinces`, seas included. Raises `ScenarioError`."""
    from realpolitik.importers.generator import natural, ring

    draft = Draft(limits=limits or DEFAULT_LIMITS, format="generated")
    draft.check_count("provinces", provinces)
    draft.check_count("lands", lands)
    if lands < 1 + symmetric:
        draft.refuse(f"must be at least {1 + symmetric}", key="--lands")
    if provinces < lands:
        draft.refuse(f"must be at least {lands:,}, one for each land", key="--provinces")
    (ring if symmetric else natural).draw(draft, provinces, lands, seed)
    options = f"--provinces {provinces} --lands {lands} --seed {seed}{' --symmetric' * symmetric}"
    draft.description = f"Made by realpolitik generate {options}"
    made = finish(draft, seed=seed, turns=TURNS)
    made.notes.made_up.clear()  # All of it is.
    return made
