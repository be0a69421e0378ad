"""The engine's own events. Each has its meaning, its sentence, its importance and its fields."""

from typing import Any

from realpolitik.world.decisions import VOTE
from realpolitik.world.events import COMMON_FIELDS, FURTHER_FIELDS, EventType

EVENT_TYPES: dict[str, EventType] = {}


def _declare(
    name: str,
    meaning: str,
    text: str,
    importance: int | None,
    tone: str | None = None,
    *,
    by_kind: Any = None,
    **roles: str,
) -> None:
    further = {role: FURTHER_FIELDS[role] for role in roles if role not in COMMON_FIELDS}
    telling = (text, by_kind or {}, importance, tone)
    EVENT_TYPES[name] = EventType(name, meaning, roles, COMMON_FIELDS | further, *telling)


_TREATY = {"land": "who offered", "other": "who accepted"}
_PEACE_TERMS = {
    "provinces": "a list of those to be ceded",
    "asked": "those of them that go to `land`, if all pass between the two",
    "message": "what was said with it",
    "gold": "the sum to be paid",
    "payer": "by whom",
    "vassal": "who is to submit",
    "gives": "the goods that `land` is to hand over",
    "asks": "those that `other` is",
}
_OFFER = {
    "land": "who offered",
    "other": "to whom",
    "kind": "what was offered",
    "enemy": "against whom, for `join_war`",
    "war": "the war that it is about, for `peace` and `join_war`",
    **_PEACE_TERMS,
}
_ULTIMATUM = {
    "land": "the issuer",
    "other": "its target",
    "kind": "what is demanded",
    "province": "the province named",
    "troops": "the most allowed there",
    "gold": "the sum demanded",
    "goods": "the goods demanded",
    "deadline": "the last turn to comply",
}

_declare(
    "war_declared",
    "A land enters a war",
    "{land} declares war on {other}",
    1,
    "war",
    by_kind={
        "join_war": "{land} joins {ally} in the war against {other}",
        "revolt": "{land} rises against {other}",
    },
    land="who declares",
    other="on whom",
    kind="`join_war`, `edit`, or its ground: `ultimatum`, `claim`, `coalition`, `revolt` or a "
    "mod's",
    ally="whom it joins, for `join_war`",
    war="the war's number",
)
_declare(
    "war_widened",
    "Two lands on opposite sides of a war begin to fight",
    "{land} now fights {other} too",
    7,
    land="the one that joined, if that is the cause",
    other="its new enemy",
    war="the war's number",
)
_declare(
    "leader_changed",
    "The lead of a side passes on",
    "{land} takes over the lead of its side from {other}",
    2,
    land="the new leader",
    other="the old one",
    war="the war's number",
)
_declare(
    "capital_lost",
    "A land's first capital is occupied",
    "{other} takes {province}, the capital of {land}",
    1,
    "war",
    land="whose",
    other="who took it",
    province="which",
    war="the war's number",
)
_declare(
    "capital_freed",
    "It is won back",
    "{other} frees {province}",
    1,
    "war",
    land="whose",
    other="who freed it",
    province="which",
    war="the war's number",
)
_declare(
    "land_overrun",
    "A land is wholly occupied, and its side fights on",
    "{other} overruns {land}, whose side fights on",
    1,
    "war",
    land="the land that waits",
    other="who took its last province",
    province="that province",
    war="the war's number",
)
_declare(
    "indemnity_paid",
    "Gold changes hands by a peace",
    "{land} pays {other} {gold} gold",
    4,
    land="the payer",
    other="the receiver",
    gold="the sum",
    war="the war's number",
)
_declare(
    "share_denied",
    "A peace treats an ally worse than is fair",
    "{land} feels cheated by {other}",
    1,
    "threat",
    land="the ally",
    other="who signed the peace for it",
    war="the war's number",
)
_declare(
    "troops_wasted",
    "Troops that are cut off dwindle",
    "{land} loses {troops} troops who are cut off in {province}",
    6,
    land="whose",
    province="where",
    troops="how many",
)
_declare(
    "peace_made",
    "A war ends in a truce, for all or for some",
    "{land} and {other} make peace after {turns} of war{terms}",
    1,
    "peace",
    by_kind={
        "separate": "{land} and {other} make a separate peace after {turns}{terms}",
        "following": "The peace extends to {land} and {other}",
    },
    **_TREATY,
    kind="`separate` if others fight on, `following` if their leaders' peace ended it",
    winner="`land`, if the other side had no ground left and surrendered",
    turns="how long they fought",
    war="the war's number",
    **_PEACE_TERMS,
)
_declare(
    "goal_stated",
    "An attacker says what its war is for",
    "{land} fights {other} for {goal}",
    3,
    land="the attacker",
    other="the defender",
    kind="the goal",
    province="the one fought for",
    war="the war's number",
)
_declare(
    "war_ended",
    "The last pair of a war stops fighting",
    "The war of {land} on {other} is over after {turns}, with {losses} dead",
    7,
    land="who began it",
    other="on whom",
    kind="its goal",
    war="its number",
    turns="how long it lasted",
    losses="troops lost by all sides",
    score="from -100 to 100, for the attackers",
)
_declare(
    "truce_expired",
    "A truce runs out",
    "The truce between {land} and {other} runs out",
    5,
    land="who offered it, or demanded",
    other="the other",
)
_declare(
    "pact_signed",
    "A pact begins",
    "{land} and {other} sign a pact",
    3,
    "treaty",
    by_kind={"notice": "{land} and {other} still owe each other peace for a time"},
    kind="`notice` if it follows an alliance",
    **_TREATY,
)
_declare(
    "pact_expired", "A pact runs out", "The pact between {land} and {other} runs out", 5, **_TREATY
)
_declare(
    "pact_broken",
    "Notice is given on a pact",
    "{land} breaks its pact with {other}, with effect after turn {deadline}",
    1,
    "threat",
    land="who breaks it",
    other="its partner",
    deadline="the pact's last turn",
)
_declare(
    "alliance_formed",
    "An alliance begins",
    "{land} and {other} form an alliance",
    1,
    "treaty",
    by_kind={"vassal": "{land} is bound to {other} as an ally"},
    **_TREATY,
    kind="`vassal` if `land` is one",
)
_declare(
    "alliance_ended",
    "An alliance ends",
    "{land} ends its alliance with {other}",
    1,
    "threat",
    land="who ended it",
    other="its former ally",
)
_declare(
    "vassal_submitted",
    "A land becomes a vassal",
    "{land} becomes a vassal of {other}",
    1,
    "treaty",
    land="the vassal",
    other="its overlord",
    war="the war whose peace made it so",
)
_declare(
    "vassal_freed",
    "A vassal is one no more",
    "{land} is no longer a vassal of {other}",
    1,
    "threat",
    land="the vassal",
    other="its old overlord",
)
_declare(
    "guarantee_given",
    "A guarantee begins",
    "{land} guarantees {other}",
    2,
    "treaty",
    land="the guarantor",
    other="the small land",
)
_declare(
    "guarantee_ended",
    "A guarantee ends",
    "{land} no longer guarantees {other}",
    7,
    land="the guarantor",
    other="the small land",
)
_declare(
    "coalition_joined",
    "A land joins a coalition",
    "{land} joins a coalition against {other}",
    2,
    "threat",
    land="the member",
    other="its target",
)
_declare(
    "coalition_left",
    "A land leaves a coalition",
    "{land} leaves the coalition against {other}",
    7,
    land="the member",
    other="its target",
)
_declare(
    "offer_made",
    "An offer is put",
    "{land} offers {other} {offer}{terms}",
    6,
    by_kind={"join_war": "{land} calls on {other} to fight {enemy}"},
    **_OFFER,
)
_declare(
    "offer_refused",
    "An offer is turned down",
    "{other} turns down {land}'s offer of {offer}",
    5,
    by_kind={"join_war": "{other} refuses to fight {enemy} for {land}"},
    **_OFFER,
)
_declare(
    "offer_lapsed",
    "An offer runs out, or is overtaken by events",
    "{land}'s offer of {offer} to {other} lapses",
    6,
    by_kind={"join_war": "{land}'s call on {other} to fight {enemy} lapses"},
    **_OFFER,
)
_declare(
    "gift_sent",
    "Gold changes hands",
    "{land} gives {other} {gold} gold",
    4,
    land="the giver",
    other="the receiver",
    gold="the sum",
)
_declare(
    "ultimatum_issued",
    "A demand is made",
    "{land} demands that {other} {demand} by turn {deadline}",
    1,
    "threat",
    **_ULTIMATUM,
)
_declare(
    "ultimatum_met",
    "A demand is met, and a truce begins",
    "{other} gives in to {land}'s ultimatum",
    1,
    "peace",
    **_ULTIMATUM,
)
_declare(
    "ultimatum_refused",
    "A demand is refused, or its deadline passes",
    "{other} defies {land}'s ultimatum",
    3,
    "threat",
    **_ULTIMATUM,
)
_declare(
    "ultimatum_void",
    "A demand loses its meaning",
    "{land}'s ultimatum to {other} is void",
    1,
    **_ULTIMATUM,
)
_declare(
    "strategy_changed",
    "An AI's plan enters a state. Any AI may emit it",
    "{land}'s plan{against} turns to {kind}",
    3,
    by_kind={
        "retreat": "{land} cuts its army and saves for a war{against}",
        "recruit": "{land} raises an army{against}",
        "ultimatum": "{land} readies an ultimatum{against}",
        "war": "{land} resolves on war{against}",
        "idle": "{land} ends its plan{against}",
    },
    land="whose plan",
    other="its target",
    kind="the new state",
)
_declare(
    "battle",
    "Troops fight",
    "{land} attacks {other} in {province}, {attackers} against {defenders}, and {result}",
    5,
    "war",
    by_kind={
        "border": "{land} meets {other} on the way to {province}, "
        "{attackers} against {defenders}, and {result}"
    },
    land="the strongest attacker",
    other="the owner, absent for natives; on a border, the other march's land",
    province="where; on a border, where `land` was going",
    kind="`border` when two marches meet head on, else absent",
    winner="who holds the field, absent for natives or a tie",
    attackers="the attackers' troops",
    defenders="the defenders' troops",
    losses="troops lost by all sides",
    war="the war's number",
)
_declare(
    "province_captured",
    "A province changes hands",
    "{land} takes {province} from {other}",
    4,
    by_kind={
        "ceded": "{other} cedes {province} to {land}",
        "edit": "{province} passes from {other} to {land}",
        "returned": "{other} gives {province} back to {land}",
        "annexed": "{land} annexes {province} from {other}",
    },
    land="the new owner",
    other="the old owner",
    province="which",
    kind="`ceded`, `returned`, `annexed` or `edit`; absent when taken by force",
    war="the war's number",
)
_declare(
    "province_settled",
    "Undeveloped land is bought",
    "{land} settles {province}",
    4,
    land="the buyer",
    province="which",
)
_declare(
    "province_upgraded",
    "A bonus adds 1 to richness",
    "{province}, in {land}, grows richer",
    6,
    land="the owner",
    province="which",
)
_declare(
    "land_destroyed",
    "A land with no province, held or occupied, falls, and all its treaties and wars end",
    "{land} falls{to}",
    1,
    "fall",
    land="the land that fell",
    other="who took its last province",
    war="the war in which it did",
)
_declare(
    "order_refused",
    "The rules refuse a scripted order",
    "{land}'s order {kind} is refused",
    1,
    land="whose",
    kind="the order",
)
_declare(
    "technology_learned",
    "Research is complete",
    "{land} learns {kind}",
    4,
    land="whose",
    kind="the technology",
)
_declare(
    "institution_adopted",
    "A government changes",
    "{land} adopts {kind}",
    4,
    land="whose",
    kind="the institution",
)
_declare(
    "troops_deserted",
    "Unpaid troops leave",
    "{troops} unpaid troops desert {land}",
    5,
    land="whose",
    kind="their kind, if it is goods that they lack",
    troops="how many",
)
_declare(
    "treaty_signed",
    "A treaty that stands beside the relation begins",
    "{land} and {other} agree on {offer}",
    3,
    "treaty",
    **_TREATY,
    kind="the treaty",
)
_declare(
    "treaty_ended",
    "Such a treaty ends",
    "The {treaty} between {land} and {other} ends",
    5,
    land="who ended it, or else who offered it",
    other="the other party",
    kind="the treaty",
)
_declare(
    "land_founded",
    "A land is born, or a fallen one rises",
    "{land} is founded in {province}",
    1,
    "fall",
    by_kind={"revived": "{land} rises again in {province}"},
    land="the new land",
    other="who held its capital",
    province="its capital",
    kind="`revived` if it had fallen",
)
_declare(
    "side_taken",
    "A land takes a side in a crisis",
    "{land} backs {other} against {enemy}",
    1,
    "threat",
    land="the backer",
    other="whom it backs",
    enemy="against whom",
)
_declare(
    "ultimatum_withdrawn",
    "An issuer backs down, or lets its ground for war lapse",
    "{land} backs down before {other}",
    1,
    "peace",
    land="the issuer",
    other="its target",
)
_declare(
    "deal_made",
    "The terms of an offer other than a peace are carried out",
    "{land} and {other} strike a deal{terms}",
    3,
    "treaty",
    **_OFFER,
)
_declare(
    "goods_traded",
    "As `deal_made`, for a `deal` in goods and gold alone",
    "{land} and {other} trade{terms}",
    6,
    "treaty",
    **_OFFER,
)
_declare(
    "mobilised",
    "A land's recent recruits pass a third of its army",
    "{land} mobilises, with {troops} new troops",
    4,
    "threat",
    land="whose",
    troops="its `arming`",
)
_declare(
    "message_sent",
    "A land says something",
    '{land} says{to}: "{message}"',
    4,
    land="the speaker",
    other="to whom; absent if it is said to all",
    message="what it says",
)
_declare(
    "hidden",
    "In a seat's fork, stands for an event that its land does not know",
    "Something happens unseen",
    7,
)

_QUESTION = {
    "other": "the `other` that it is about",
    "province": "the `province` that it is about",
    "decision": "its name",
    "question": "its text",
}
_ASKED = {"land": "who is asked", "kind": f"`{VOTE}` if others are asked too", **_QUESTION}
_ANSWER = {"option": "the id of the option", "answer": "its label"}

_declare(
    "decision_asked",
    "A mod puts a decision to a land",
    "{question} {land} is to decide by turn {deadline}",
    7,
    **_ASKED,
    deadline="the last turn to answer",
)
_declare(
    "decision_made",
    "A land's answer takes effect. Those of a vote all do so as it ends",
    '{question} {land} answers "{answer}"',
    None,
    **_ASKED,
    **_ANSWER,
)
_declare(
    "vote_ended",
    "All have answered, or the time is up",
    '{question} The vote goes to "{answer}" ({tally})',
    1,
    **_QUESTION,
    **_ANSWER,
    tally="the weight of each option, by its id",
)
_declare(
    "decision_lapsed",
    "Nothing comes of a decision, since its `other` or all who were asked have fallen",
    "{question} The question lapses",
    7,
    **_QUESTION,
)
_declare(
    "game_finished",
    "A mod ends the game",
    "The game ends in a draw",
    1,
    by_kind={"victory": "{land} wins the game"},
    land="the winner",
    kind="`victory` or `draw`",
)
