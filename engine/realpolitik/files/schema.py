"""The scenario format. Validation, the JSON Schema and the reference all come from here."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, field

from realpolitik.rules.edits.keys import LAST_TURN as LAST_TURN
from realpolitik.rules.edits.keys import Amount, Edit, Level, Turns, doc
from realpolitik.rules.edits.keys import Keys as Spec
from realpolitik.world.attributes import given, with_keys
from realpolitik.world.pieces import Land, Province
from realpolitik.world.rulebook import Institution, RelationState, Rules, Technology

FORMAT = 1

Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Impressions = dict[str, Annotated[int, Meta(ge=-100, le=100)]]
Share = Annotated[float, Meta(ge=0, le=1)]


@with_keys(given(Land))
class LandSpec(Spec, frozen=True):
    """A land: an entry of `[lands]`."""

    name: Annotated[str | None, doc("Shown to people. Default: the id, capitalised")] = None
    capital: Annotated[str | None, doc("Default: its most populous province")] = None
    ai: Annotated[str | None, doc("Default: `classic`, or `idle` for the player")] = None
    memory: Annotated[dict[str, Any], doc("Its AI's starting memory, checked by the AI")] = {}
    technologies: Annotated[tuple[str, ...], doc("Known from the start")] = ()
    overlord: Annotated[str | None, doc("The land whose vassal it is")] = None
    guarantees: Annotated[tuple[str, ...], doc("Lands that it has promised to defend")] = ()
    opinions: Annotated[dict[str, Impressions], doc("By land, then label: -100 to 100")] = {}
    reputation: Annotated[Impressions, doc("By label, such as `broken_word = -60`")] = {}
    if TYPE_CHECKING:
        gold: int = 100


class SlowBorder(Spec, frozen=True):
    """A border that takes more than one turn to cross."""

    to: Annotated[str, doc("The province on the other side")]
    turns: Annotated[Turns, doc("Turns to cross it, either way")]


@with_keys(given(Province))
class ProvinceSpec(Spec, frozen=True):
    """A province: an entry of `[provinces]`."""

    name: Annotated[str | None, doc("Shown to people. Default: the id, capitalised")] = None
    owner: Annotated[str | None, doc('A land. None, or `""`: undeveloped')] = None
    sea: Annotated[bool, doc("Sea is crossed, never owned")] = False
    population: Annotated[Amount | None, doc("Default: 100,000")] = None
    richness: Annotated[Level | None, doc("Its yield in gold, before mines. Default: 1")] = None
    buildings: Annotated[
        dict[str, Level], doc("Levels. A capital has barracks unless `barracks = 0`")
    ] = {}
    borders: Annotated[
        tuple[str | SlowBorder, ...],
        doc("Ids, or `{ to = ID, turns = N }` for a slow one. One side is enough"),
    ] = ()
    claims: Annotated[tuple[str, ...], doc("Lands that claim it, besides its owner")] = ()
    position: Annotated[tuple[float, float] | None, doc("`[x, y]` for drawing; y points up")] = None
    if TYPE_CHECKING:
        army: int = 0


class RelationSpec(Spec, frozen=True):
    """How two lands stand at the start: an entry of `[[relations]]`."""

    between: Annotated[tuple[str, str], doc("Two lands")]
    state: Annotated[RelationState, doc("neutral, pact, alliance, truce or war")]
    turns: Annotated[Turns | None, doc("Turns left of a pact or truce. Default: all")] = None


class EditSpec(Edit, frozen=True, kw_only=True):
    """Staging for a test: an entry of `[[edits]]`."""

    turn: Annotated[Turns, doc("It happens at the start of this turn")]


class ExpectSpec(Spec, frozen=True):
    """A claim about the scenario's games: an entry of `[[expect]]`."""

    name: Annotated[str | None, doc("Shown in reports")] = None
    given: Annotated[str | None, doc("Count only the seeds where this comes true")] = None
    eventually: Annotated[str | None, doc("True after some turn")] = None
    always: Annotated[str | None, doc("True after every turn")] = None
    never: Annotated[str | None, doc("True after no turn")] = None
    finally_: Annotated[str | None, doc("True after the last turn")] = field(
        default=None, name="finally"
    )
    turns: Annotated[Turns | None, doc("Turns to play. Default: to the horizon")] = None
    seeds: Annotated[
        str | Seed | tuple[Seed, ...] | None, doc('Such as `"1..200"`. Default: the scenario\'s')
    ] = None
    chance: Annotated[
        tuple[Share, Share] | None, doc("The share seen must lie here. Default: all")
    ] = None
    from_turn: Annotated[
        Annotated[int, Meta(ge=0, le=LAST_TURN)] | None,
        doc("Play the scenario's own seed through this turn; `seeds` and `turns` go on from there"),
    ] = None
    no_loophole: Annotated[
        tuple[str, ...] | None, doc("Orders, as `--order` takes them, that must not be a loophole")
    ] = None
    fails_with: Annotated[dict[str, Any], doc("Settings with which the claim must fail")] = {}


class Scenario(Spec, frozen=True, kw_only=True):
    """A Realpolitik scenario."""

    format: Annotated[Literal[1], doc("The version of this format")] = 1
    name: Annotated[str, doc("Shown to people. Default: the file's name")] = ""
    description: Annotated[str, doc("One line, for `list scenarios`")] = ""
    extends: Annotated[str | None, doc("A bundled scenario, or a file, to start from")] = None
    seed: Annotated[Seed, doc("Used when no other is given")] = 1
    turns: Annotated[Turns, doc("How many turns: the horizon, and the default stop")] = 100
    first_turn: Annotated[Turns, doc("The number of the first turn")] = 1
    difficulty: Annotated[str, doc("easy, standard, hard, impossible, or a mod's")] = "standard"
    player: Annotated[str | None, doc("Moves by orders alone, unless given an `ai`")] = None
    mods: Annotated[tuple[str, ...], doc("Paths relative to this file, or bundled names")] = ()
    shapes: Annotated[str | None, doc("A GeoJSON file of outlines; play never reads it")] = None
    rules: Annotated[Rules, doc("The numbers of the game")] = Rules()
    set: Annotated[dict[str, Any], doc("Settings, as for `--set`")] = {}
    technologies: Annotated[dict[str, Technology], doc("Added, or replacing by id")] = {}
    institutions: Annotated[dict[str, Institution], doc("Added, or replacing by id")] = {}
    lands: Annotated[dict[str, LandSpec], doc("By id")]
    provinces: Annotated[dict[str, ProvinceSpec], doc("By id")]
    relations: Annotated[tuple[RelationSpec, ...], doc("Pairs not named are neutral")] = ()
    orders: Annotated[
        tuple[dict[str, Any], ...], doc("Each has `turn`, `land`, `order` and its arguments")
    ] = ()
    edits: Annotated[tuple[EditSpec, ...], doc("Changes from outside the rules")] = ()
    expect: Annotated[tuple[ExpectSpec, ...], doc("Claims, for `realpolitik test`")] = ()
