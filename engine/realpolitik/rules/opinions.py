"""What lands remember of each other, and what everyone knows of each.

Both are sums of labelled impressions that fade in a straight line. The rules only keep them;
what they are worth is for each AI to decide.
"""

from realpolitik.world.pieces import Impression, Land
from realpolitik.world.state import World

STRONGEST = 100


def worth(impression: Impression, turn: int) -> int:
    """`scripting/lua/politics.lua` fades them the same way."""
    left = max(0, impression.ends - turn)
    faded = abs(impression.value) * left // (impression.ends - impression.turn)
    return faded if impression.value > 0 else -faded


def terms(world: World, holder: Land | None, about: Land) -> dict[str, int]:
    """By label. With no holder, the land's reputation."""
    found = world.impressions.get((holder, about), {})
    values = ((label, worth(it, world.turn)) for label, it in sorted(found.items()))
    return {label: value for label, value in values if value}


def remember(
    world: World, holder: Land | None, about: Land, label: str, value: int, turns: int | None = None
) -> None:
    """Add to what is left under that label, and let the sum fade afresh."""
    if not value or not about.alive or (holder and not holder.alive):
        return
    found = world.impressions.setdefault((holder, about), {})
    total = value + (worth(found[label], world.turn) if label in found else 0)
    ends = world.turn + (turns or world.rules.fade_turns)
    found[label] = Impression(max(-STRONGEST, min(total, STRONGEST)), world.turn, ends)
    world.changes.impressions.add((holder, about))


def break_word(world: World, land: Land, wronged: Land, label: str, resentment: int) -> None:
    remember(world, wronged, land, label, -resentment)
    remember(world, None, land, "broken_word", -world.rules.reputation_broken_word)


def conquest(world: World, land: Land) -> int:
    """How alarming its recent growth is, from 0 to 100."""
    return -terms(world, None, land).get("conquest", 0)


def note_conquest(world: World, taker: Land, loser: Land) -> None:
    """A province counts by its share of the land, so that it is growth that alarms and not size."""
    whole = world.rules.reputation_conquest
    remember(world, loser, taker, "took_my_province", -world.rules.opinion_province)
    remember(world, None, taker, "conquest", -whole // len(taker.provinces))
    forgiven = -(-whole // (len(loser.provinces) + 1))
    remember(world, None, loser, "conquest", min(forgiven, conquest(world, loser)))


def forget(world: World) -> None:
    """Drop what has faded, and all that concerns a fallen land."""
    turn = world.turn
    for pair, found in list(world.impressions.items()):
        holder, about = pair
        has_fallen = not about.alive or (holder and not holder.alive)
        for label in [label for label, it in found.items() if has_fallen or it.ends <= turn]:
            del found[label]
            world.changes.impressions.add(pair)
        if not found:
            del world.impressions[pair]
