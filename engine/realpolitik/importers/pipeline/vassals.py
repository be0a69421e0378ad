"""A source's vassals, fitted to the rules for ours."""

from collections.abc import Container

import networkx as nx

from realpolitik.importers.pipeline.draft import Draft, counted, pair

_TREATIES = ("alliance", "pact", "truce")


def bind_vassals(draft: Draft, owners: Container[str]) -> None:
    """Afterwards no overlord is a vassal, and a vassal's one ally is its overlord."""
    lords = _overlords(draft, owners)
    for key, realm in draft.realms.items():
        realm.overlord = lords.get(key)
    if not lords:
        return
    draft.notes.read.append(counted(len(lords), "vassal"))
    relations = draft.relations
    bonds = {pair(vassal, lord) for vassal, lord in lords.items()}
    relations.update(dict.fromkeys(sorted(bonds), "alliance"))

    def has_treaty_with_lord(land: str, vassal: str) -> bool:
        return vassal in lords and relations.get(pair(land, lords[vassal])) in _TREATIES

    loosened, ended = [], []
    for (one, other), state in relations.items():
        if (one, other) in bonds or one == other or one not in owners or other not in owners:
            continue
        names = f"{draft.realms[one].name} - {draft.realms[other].name}"
        if state == "alliance" and (one in lords or other in lords):
            relations[one, other] = "pact"
            loosened.append(names)
        if state == "war" and (
            has_treaty_with_lord(one, other) or has_treaty_with_lord(other, one)
        ):
            relations[one, other] = "neutral"
            ended.append(names)
    draft.repaired("alliance", loosened, "now a pact, since a vassal's one ally is its overlord")
    draft.left_out("war", ended, "between a vassal and a land that has a treaty with its overlord")


def _overlords(draft: Draft, owners: Container[str]) -> dict[str, str]:
    """For each vassal, the free land at the top of its chain."""
    landed = {key: realm for key, realm in draft.realms.items() if key in owners}
    claimed = {key: realm.overlord for key, realm in landed.items() if realm.overlord}
    freed: dict[str, list[str]] = {}

    def free(vassal: str, cause: str) -> None:
        del claimed[vassal]
        freed.setdefault(cause, []).append(draft.realms[vassal].name)

    def at_war(one: str, other: str) -> bool:
        return draft.relations.get(pair(one, other)) == "war"

    for vassal, lord in list(claimed.items()):
        if lord not in owners:
            free(vassal, "its overlord has no province")
        elif at_war(vassal, lord):
            free(vassal, "it is at war with its overlord")

    for cycle in nx.simple_cycles(nx.DiGraph(list(claimed.items()))):
        for vassal in sorted(cycle):
            free(vassal, "the chain of its overlords leads back to it")

    lords: dict[str, str] = {}
    from_the_top = nx.topological_sort(nx.DiGraph([(lord, key) for key, lord in claimed.items()]))
    for vassal in filter(claimed.get, from_the_top):
        top = lords.get(claimed[vassal], claimed[vassal])
        if at_war(vassal, top):
            free(vassal, "it is at war with its overlord")
        else:
            lords[vassal] = top

    for cause, names in freed.items():
        draft.repaired("vassal", names, f"now free, since {cause}")
    raised = [draft.realms[key].name for key, lord in lords.items() if lord != claimed[key]]
    draft.repaired("vassal", raised, "served a vassal, and now serves that one's overlord")
    return lords
