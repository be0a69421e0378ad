"""From the options of a study to its setup, with the bots packed for the workers."""

import inspect
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import cloudpickle

from realpolitik.errors import ScenarioError
from realpolitik.game.seating import vacating
from realpolitik.lab.protocol.command import read_command
from realpolitik.lab.workers.bots import Bot
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import Setup, StudyOptions, Subject, open_without_bots
from realpolitik.support import suggestions


def open_study(
    scenario: Subject, given: StudyOptions
) -> tuple[Setup, Sequence[int] | None, Runner]:
    """As `open_without_bots`, and each of the `bots` takes its land."""
    if bots := given.get("bots") or {}:
        given = {**given, "ai": vacating(given.get("ai"), bots)}
    setup, seeds, runner = open_without_bots(scenario, given)
    lands = setup.blueprint.scenario.lands
    for land in bots:
        if land not in lands:
            raise ScenarioError(f"bots: {suggestions.unknown('land', land, lands)}")
    packed = {land: pack(f"the bot for {land}", bot) for land, bot in sorted(bots.items())}
    return replace(setup, bots=packed), seeds, runner


def pack(who: str, bot: Bot, knows_its_land: bool = True) -> bytes:
    """With its code: a worker may have no way to import the module that it was written in."""
    if command := read_command(bot):
        return pickle.dumps((command, knows_its_land))
    if not callable(bot):
        raise ScenarioError(f"{who} must be a function, not {bot!r}")
    module = inspect.getmodule(getattr(bot, "func", bot))
    if module and module.__name__ not in {
        *sys.stdlib_module_names,
        *cloudpickle.list_registry_pickle_by_value(),
    }:
        with suppress(Exception):
            cloudpickle.register_pickle_by_value(module)
            try:
                return bytes(cloudpickle.dumps((bot, knows_its_land)))
            finally:
                cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps((bot, knows_its_land)))
    except Exception as error:
        raise ScenarioError(f"{who} cannot be sent to a worker: {error}") from error
