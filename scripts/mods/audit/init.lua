-- What `realpolitik audit` plays with. A check only watches: it gives no order and emits no event.
-- A trick does nothing until the settings `audit.trick` and `audit.tricksters` call for it.

local checking = require "checking"
local cheating = require "cheating"

require "checks.war_without_battle"
require "checks.war_loop"
require "checks.hopeless_war"
require "checks.pile_on"
require "checks.idle_army"
require "checks.bad_bargain"
require "checks.hoard"
require "checks.bankrupt"
require "checks.scattered"
require "checks.offer_spam"
require "checks.faithless_demand"
require "checks.hasty_peace"
require "checks.fickle_friend"

require "tricks.extortion"
require "tricks.forced_submission"
require "tricks.token_truce"
require "tricks.token_attack"
require "tricks.free_ground"
require "tricks.backstab"
require "tricks.lopsided_peace"
require "tricks.last_turn_rush"
require "tricks.hidden_terms"
require "tricks.land_grab"
require "tricks.selling_friendship"
require "tricks.smash_and_grab"
require "tricks.sell_and_seize"
require "tricks.endless_ultimatum"
require "tricks.speculation"
require "tricks.dumping"

return { check = checking.check, every = checking.every, trick = cheating.trick }
