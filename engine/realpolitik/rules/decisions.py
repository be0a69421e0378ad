"""Decisions that mods put to lands. A vote is one that is put to several."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from realpolitik.rules import fields
from realpolitik.rules.orders import Verdict, order
from realpolitik.support import suggestions
from realpolitik.world.decisions import VOTE, Decision, Option
from realpolitik.world.pieces import Land
from realpolitik.world.ruleset import Drafts, Ruleset
from realpolitik.world.state import World

#: The reason of an option that is taken for want of an answer.
SILENCE = "it gave no answer"


class Question(Struct, frozen=True):
    """A decision that waits for one land's answer, until the end of turn `deadline`."""

    id: int
    decision: str
    land: str
    text: str
    options: tuple[Option, ...]
    default: str
    deadline: int
    is_vote: bool
    about: dict[str, Any]


def unanswered(world: World, land: Land | None = None) -> Iterator[tuple[Decision, str, int]]:
    """Each decision, with each land that has yet to answer it and the event that asked it."""
    for decision in world.decisions:
        for id, event in decision.asked:
            is_meant = land is None or land.id == id
            if is_meant and id not in decision.answers and world.land_by_id[id].alive:
                yield decision, id, event


def waiting(world: World, land: Land | None = None) -> list[Question]:
    found = []
    for decision, id, event in unanswered(world, land):
        declared = world.ruleset.decisions[decision.name]
        asked = (
            event,
            decision.name,
            id,
            decision.text,
            declared.worded(decision),
            declared.default,
        )
        found.append(Question(*asked, decision.deadline, decision.is_vote, dict(decision.about)))
    return found


def put(world: World, lands: Sequence[Land], draft: Decision) -> None:
    """Ask the lands. `draft` lacks only its id and who is asked."""
    cause = draft.about.get("cause")
    asked = tuple(
        (land.id, _record(world, "decision_asked", draft, land, cause, deadline=draft.deadline))
        for land in lands
    )
    world.uses["decision", draft.name] += 1
    _keep(world, None, replace(draft, id=asked[0][1], asked=asked))


def _keep(world: World, old: Decision | None, new: Decision | None) -> None:
    at = world.decisions.index(old) if old else len(world.decisions)
    world.decisions[at : at + 1] = [new] if new else []
    world.changes.decisions = True


def _subject(world: World, decision: Decision, key: str, kind: str) -> Any:
    return world.ids()[kind][decision.about[key]] if decision.types.get(key) == kind else None


def _record(
    world: World,
    type: str,
    decision: Decision,
    land: Land | None,
    cause: int | None,
    reason: str | None = None,
    **further: Any,
) -> int:
    other = _subject(world, decision, "other", "land")
    province = _subject(world, decision, "province", "province")
    kind = VOTE if decision.is_vote and land else None
    further |= {"decision": decision.name, "question": decision.text}
    return world.record(type, land, other, province, kind, reason, cause, **further)


def _option_ids(ruleset: Ruleset) -> list[str]:
    options = (option for declared in ruleset.decisions.values() for option in declared.options)
    return list(dict.fromkeys(option.id for option in options))


def _answers(world: World, land: Land) -> Drafts:
    for name in dict.fromkeys(decision.name for decision, *_ in unanswered(world, land)):
        options = world.ruleset.decisions[name].options
        yield from ({"decision": name, "option": option.id} for option in options)


@order(
    decision="string",
    option="string",
    choices={"decision": lambda ruleset: ruleset.decisions, "option": _option_ids},
    scope=_answers,
)
def decide(world: World, land: Land, name: str, option: str, reason: str | None) -> Verdict:
    """Answer a decision or a vote that a mod has put to us; of several alike, the oldest."""
    if not (declared := world.ruleset.decisions.get(name)):
        return suggestions.unknown("decision", name, world.ruleset.decisions)
    if option not in (known := dict(declared.options)):
        return suggestions.unknown(f"option of {name}", option, known)
    ours = (decision for decision, *_ in unanswered(world, land) if decision.name == name)
    if not (decision := next(ours, None)):
        return f"{land.name} has no decision '{name}' to make"

    def deed() -> None:
        answered = replace(decision, answers=decision.answers | {land.id: (option, reason)})
        _keep(world, decision, answered)
        if _is_answered(world, answered):
            _conclude(world, answered)

    return declared.refusal(land, decision, option) or deed


def _is_answered(world: World, decision: Decision) -> bool:
    lands = world.land_by_id
    return all(id in decision.answers or not lands[id].alive for id, _ in decision.asked)


def _conclude(world: World, decision: Decision) -> None:
    _keep(world, decision, None)
    declared = world.ruleset.decisions[decision.name]
    labels, silence = dict(declared.worded(decision)), (declared.default, SILENCE)
    ballots = [
        (land, asking, *decision.answers.get(id, silence))
        for id, asking in decision.asked
        if (land := world.land_by_id[id]).alive
    ]
    tally: dict[str, Any] = dict.fromkeys(labels, 0)
    for land, _, option, _ in ballots:
        tally[option] = fields.tidied(tally[option] + declared.weight(land, decision))
    heaviest = [option for option in tally if tally[option] == max(tally.values())]
    outcome = heaviest[0] if len(heaviest) == 1 else declared.default
    for land, asking, option, reason in ballots:
        said = {"option": option, "answer": labels[option]}
        event = _record(world, "decision_made", decision, land, asking, reason, **said)
        declared.act(land, decision, option, event)
    if decision.is_vote:
        said = {"option": outcome, "answer": labels[outcome]}
        event = _record(world, "vote_ended", decision, None, decision.id, **said, tally=tally)
    else:
        outcome = ballots[0][2]
    declared.resolve(decision, outcome, tally, event)


def expire(world: World) -> None:
    """Conclude those whose time is up, or whose last voter has fallen."""
    # One at a time, since what follows from one may answer another, or end the game.
    while not world.ending and (decision := next(_due(world), None)):
        if _is_moot(world, decision):
            _keep(world, decision, None)
            _record(world, "decision_lapsed", decision, None, decision.id)
        else:
            _conclude(world, decision)


def _due(world: World) -> Iterator[Decision]:
    for decision in world.decisions:
        is_late = decision.deadline <= world.turn
        if is_late or _is_answered(world, decision) or _is_moot(world, decision):
            yield decision


def _is_moot(world: World, decision: Decision) -> bool:
    """Whether all who were asked have fallen since, or the land that it is about has."""
    other = _subject(world, decision, "other", "land")
    if other and not other.alive and not decision.is_about_the_fallen:
        return True
    return not any(world.land_by_id[id].alive for id, _ in decision.asked)


def forget_undeclared(world: World) -> set[str]:
    """For a save whose mods have changed. Gives the names of the decisions that it drops.

    The points that a mod gave go with the mod.
    """
    for land in world.lands:
        for name in land.score_terms.keys() - world.ruleset.scores.keys():
            land.score -= land.score_terms.pop(name)
            land.secret_score = 0
    declared, lost = world.ruleset.decisions, set()
    for decision in list(world.decisions):
        if decision.name in declared:
            options = dict(declared[decision.name].options)
            valid = {id: answer for id, answer in decision.answers.items() if answer[0] in options}
            _keep(world, decision, replace(decision, answers=valid))
        else:
            lost.add(decision.name)
            _keep(world, decision, None)
    return lost
