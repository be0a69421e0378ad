"""What lands remember of each other, and what everyone knows of each.

Both are sums of labelled impressions that fade in a straight line. The rules only keep them;
what they are worth is for each AI to decide.
"""

from realpolitik.world.pieces import Impression, Land, Province
from realpolitik.world.state import World

STRONGEST = 100


def worth(impression: Impression, turn: int) -> int:
    """`scripting/lua/mirror/politics.lua` fades them the same way."""
    left = max(0, impression.ends - turn)
    faded = abs(impression.value) * left // (impression.ends - impression.turn)
    return faded if impression.value > 0 else -faded


def terms(world: World, holder: Land | None, about: Land) -> dict[str, int]:
    """By label. With no holder, the land's reputation."""
    found = world.impressions.get((holder, about), {})
    values = ((label, worth(impression, world.turn)) for label, impression in sorted(found.items()))
    return {label: value for label, value in values if value}


def remember(
    world: World, holder: Land | None, about: Land, label: str, value: int, turns: int | None = None
) -> None:
    """Add to what is left under that label, and let the sum fade afresh."""
    if not value or not about.alive or (holder and not holder.alive):
        return
    found = world.impressions.get((holder, about), {})
    total = value + (worth(found[label], world.turn) if label in found else 0)
    ends = world.turn + (turns or world.rules.fade_turns)
    impression = Impression(max(-STRONGEST, min(total, STRONGEST)), world.turn, ends)
    world.impress((holder, about), label, impression)


def break_word(world: World, land: Land, wronged: Land, label: str, resentment: int) -> None:
    remember(world, wronged, land, label, -resentment)
    remember(world, None, land, "broken_word", -world.rules.reputation_broken_word)


def conquest(world: World, land: Land) -> int:
    """How alarming its recent growth is, from 0 to 100."""
    found = world.impressions.get((None, land), {}).get("conquest")
    return -worth(found, world.turn) if found else 0


def note_cession(world: World, taker: Land, loser: Land, province: Province) -> None:
    """A province counts by its share of the land, so that it is growth that alarms and not size."""
    whole = world.rules.reputation_conquest
    remember(world, loser, taker, "took_my_province", -world.rules.opinion_province)
    if not province.is_claimed_by(taker):
        remember(world, None, taker, "conquest", -whole // taker.extent)
    forgiven = -(-whole // (loser.extent + 1))
    remember(world, None, loser, "conquest", min(forgiven, conquest(world, loser)))


def note_submission(world: World, overlord: Land, vassal: Land, percent: int = 100) -> None:
    """One that was forced counts as conquest."""
    whole = world.rules.reputation_conquest * percent // 100
    alarm = -whole * vassal.known_score // max(1, vassal.known_score + overlord.known_score)
    remember(world, None, overlord, "conquest", alarm)


def forget_faded(world: World) -> None:
    for regard in world.fading.pop(world.turn, ()):
        found = world.impressions.get(regard, {})
        for label in [label for label in found if found[label].ends <= world.turn]:
            del found[label]
            world.changes.impressions.add(regard)
            if not found:
                del world.impressions[regard]


def forget_fallen(world: World, fallen: set[Land]) -> None:
    for regard in [pair for pair in world.impressions if not fallen.isdisjoint(pair)]:
        del world.impressions[regard]
        world.changes.impressions.add(regard)
