"""The names that the engine had in 0.1.0. Any that it has gained since gives way to a mod's own."""

_NAMES = {
    "events": """
    war_declared peace_made goal_stated war_ended truce_expired pact_signed pact_expired
    pact_broken alliance_formed alliance_ended vassal_submitted vassal_freed guarantee_given
    guarantee_ended coalition_joined coalition_left offer_made offer_refused offer_lapsed
    gift_sent ultimatum_issued ultimatum_met ultimatum_refused ultimatum_void strategy_changed
    battle province_captured province_settled province_upgraded land_destroyed order_refused
    technology_learned institution_adopted troops_deserted
    """,
    "orders": """
    accept adopt break_pact build comply declare_war demand disband end_alliance end_guarantee
    gift guarantee join_coalition leave_coalition march offer recruit refuse research revolt
    settle state_goal
    """,
    "treaties": "pact alliance peace join_war submission",
    "moments": "mods_loaded game_start turn_start turn_end",
    "buildings": "mine lab barracks fort",
}


def had(section: str, name: str) -> bool:
    return name in _NAMES.get(section, "").split()
