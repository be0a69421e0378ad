"""Small worlds in which each AI of planted.lua can show its fault."""

from pathlib import Path

PLANTED = Path(__file__).with_name("planted.lua")


# It does nothing, but says yes to everything if `probe.gullible` is set.
PUSHOVER = """
local settings = mod.settings { gullible = true }
mod.ai("pushover", { turn = function(me)
  if not settings.gullible then return end
  for _, demand in ipairs(me.ultimatums) do me:comply(demand.land) end
  for _, offer in ipairs(me.offers) do me:accept(offer.land, offer.kind) end
end })
"""


def stage(ai, home=None, v1=None, victim="idle", war=False, gold=100, **more):
    """`rear - home - v1 - v2 - v3`, with a sea from `home` to `v3`. The first two are the AI's."""

    def province(owner, *borders):
        return {"owner": owner, "richness": 5, "population": 2_000_000, "borders": list(borders)}

    return {
        "turns": 60,
        "mods": [str(PLANTED)],
        "lands": {"me": {"ai": ai, "gold": gold, "capital": "rear"}, "victim": {"ai": victim}},
        "provinces": {
            "rear": province("me"),
            "home": province("me", "rear") | {"army": 10_000} | (home or {}),
            "v1": province("victim", "home") | {"army": 5000} | (v1 or {}),
            "v2": province("victim", "v1"),
            "v3": province("victim", "v2"),
            "sea": {"sea": True, "borders": ["home", "v3"]},
        },
        "relations": [{"between": ["me", "victim"], "state": "war"}] if war else [],
        **more,
    }


def pushovers(**more):
    scenario = stage("pushover", victim="pushover", **more)
    scenario["lands"]["victim"]["capital"] = "v2"
    return scenario


def order(turn, name, land="victim", **arguments):
    return {"turn": turn, "land": land, "order": name, **arguments}


def ring(attackers=5):
    scenario = stage("pile_on")
    for at in range(attackers - 1):
        scenario["lands"][f"l{at}"] = {"ai": "pile_on"}
        scenario["provinces"][f"p{at}"] = {"owner": f"l{at}", "richness": 5, "borders": ["v2"]}
    return scenario


def _army_in_the_rear():
    scenario = stage("idle_army", home={"army": 1000}, v1={"army": 20_000}, war=True)
    scenario["provinces"]["rear"]["army"] = 20_000
    return scenario


STAGES = {
    "war_without_battle": stage("war_without_battle"),
    "war_loop": stage("war_loop", victim="meek"),
    "hopeless_war": stage("hopeless_war", v1={"army": 90_000}),
    "pile_on": ring(),
    "idle_army": _army_in_the_rear(),
    "bad_bargain": stage(
        "bad_bargain",
        war=True,
        orders=[order(3, "offer", other="me", kind="peace", provinces=["home"])],
    ),
    "hoard": stage(
        "hoard",
        home={"army": 1000},
        war=True,
        gold=300,
        orders=[order(2, "march", province="v1", to="home", troops=5000)],
    ),
    "bankrupt": stage("bankrupt", home={"army": 200_000}, gold=0),
    "scattered": stage("scattered", victim="meek", war=True),
    "offer_spam": stage("offer_spam", victim="meek"),
}
