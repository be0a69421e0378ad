-- Motives beyond the published ones in motives.lua. Each counts only under a rule, or a switch of `utility.use`.

local lands = require "toolkit.lands"
local price = require "toolkit.price"
local realm = require "toolkit.realm"
local threat = require "toolkit.threat"
local difficulties = require "difficulties"
local judgement = require "judgement"
local motives = require "motives"
local settings = require "settings"

local might, total_might, lead = judgement.might, judgement.total_might, judgement.lead
local max, min = math.max, math.min

-- For so many turns, those who began a war will not end it unfought.
local TURNS_TO_TRY = 30
-- And for so many, none who chose to enter it is eager to leave.
local TURNS_OF_RESOLVE = 6
-- Gold beyond so many turns of income is a hoard.
local TURNS_IN_RESERVE = 10

local waiting = {}

local function under(switch, decision, label, value)
  waiting[#waiting + 1] = { switch = switch, decision = decision, motive = { label = label, value = value } }
end

mod.on("mods_loaded", function()
  for _, each in ipairs(waiting) do
    table.insert(motives[each.decision], each.motive)
  end
end)

local function can_reach(land, other) return lands.is_neighbour(land, other) or land:approaches(other)[1] ~= nil end

-- War

under("claim_turns", "war", "a claim", function(me, other) return judgement.claimed_from(me)[other] and 50 end)

under("restraint", "war", "others are dividing it already", function(_, other)
  return other.enemies[1] and total_might(other.enemies) > might(other) and -300 * #other.enemies
end)

under("spending", "war", "a full treasury", function(me)
  return max(0, min(80, 8 * (me.gold // (me.income + 1) - TURNS_IN_RESERVE)))
end)

under("crises", "war", "its ultimatum was refused", function(me, other) return judgement.defier(me) == other and 50 end)

under("crises", "war", "those who take sides", function(me, other)
  if judgement.defier(me) ~= other then return nil end
  return min(150, lead(threat.sides(me, other))) - min(150, lead(might(me), judgement.might_with_friends(other)))
end)

under("wariness", "war", "its bad name", function(_, other) return max(0, -other.reputation) end)

-- Peace

under("campaigns", "peace", "the war has not been fought", function(me, other)
  local war = me:war(other)
  local is_untried = next(war.losses) == nil and world.turn < war.since + TURNS_TO_TRY
  return is_untried and lands.is_among(me, war.attackers) and can_reach(me, other) and -600
end)

under("campaigns", "peace", "it has only just chosen this war", function(me, other)
  return me ~= me:war(other).defender and -80 * max(0, me:relation_since(other) + TURNS_OF_RESOLVE - world.turn)
end)

--- How much of a land another occupies, in percent.
local function occupied(land, holder)
  local lost = {}
  for _, province in ipairs(holder.provinces) do lost[#lost + 1] = province.sovereign == land and province or nil end
  return lost[1] and math.floor(100 * price.plain(lost) / max(1, price.plain(realm.provinces(land)))) or 0
end

under("occupation", "peace", "its land is occupied", function(me, other) return min(150, 2 * occupied(me, other)) end)

under("occupation", "peace", "the war is won", function(me, other, weights)
  return 3 * weights.peace * max(0, occupied(other, me) - occupied(me, other)) // 100
end)

-- Treaties

under("loyalty", "alliance", "an alliance that stands", function(me, other)
  if me:relation(other) ~= "alliance" then return nil end
  return max(0, 150 - 2 * (world.turn - me:relation_since(other))) + me:opinion(other) // 2
end)

under("loyalty", "alliance", "an old wrong", function(me, other)
  return me:relation(other) ~= "alliance" and 3 * min(0, me:opinion(other))
end)

for _, kind in ipairs { "pact", "alliance" } do
  under("wariness", kind, "its bad name", function(_, other) return min(0, other.reputation) end)
end

under("deals", "deal", "its homeland is not for sale", function(me, _, _, offer)
  for _, province in ipairs(me.enemies[1] and {} or offer.provinces) do
    if province.sovereign == me and me:claims(province) then return -150 end
  end
end)

-- Calls. Their matter is the enemy, so the call itself is looked up.

local function call_from(me, caller, enemy)
  for _, call in ipairs(me.calls) do
    if call.land == caller and call.enemy == enemy then return call end
  end
end

local function if_free(value)
  return function(me, caller, weights, enemy)
    return not call_from(me, caller, enemy).binding and value(me, caller, weights, enemy)
  end
end

under("chains", "join_war", "it promised no such war", if_free(function(_, _, weights) return -120 - weights.peace end))

under("chains", "join_war", "the enemy is out of reach", if_free(function(me, _, _, enemy)
  return not can_reach(me, enemy) and -300
end))

under("chains", "join_war", "the enemy is growing too great", function(me, _, _, enemy)
  return judgement.envy(me, enemy) // 2
end)

under("chains", "join_war", "others fight the enemy too", function(me, caller, _, enemy)
  local ours = might(me) + might(caller)
  return lead(ours + total_might(enemy.enemies, caller) // 2, might(enemy)) - lead(ours, might(enemy))
end)

under("claim_turns", "join_war", "a claim", function(me, _, _, enemy)
  return judgement.claimed_from(me)[enemy] and 50
end)

under("crises", "join_war", "it took that side", function(me, caller, _, enemy)
  return lands.is_among(me, caller:backers(enemy)) and 100
end)

under("chains", "call", "it needs no help", function(me, _, _, enemy)
  return lands.is_among(me, me:war(enemy).attackers) and -max(0, lead(might(me), total_might(me.enemies)))
end)

-- Ultimatums

under("wariness", "comply", "to refuse would cost less", function(me, _, _, demand)
  return threat.weigh(me, demand) <= 0 and -300
end)

under("wariness", "comply", "its bad name", function(_, other) return 2 * min(0, other.reputation) end)

under("demand_truce", "comply", "it would buy no truce", function(_, _, _, demand) return demand.is_token and -150 end)

-- The player

for decision, sign in pairs { war = 1, peace = -1, pact = -1, alliance = -1, comply = -1 } do
  under("difficulty", decision, "its attitude to the player", function(_, other)
    return sign * difficulties.hostility(other)
  end)
end

under("difficulty", "join_war", "its attitude to the player", function(_, _, _, enemy)
  return difficulties.hostility(enemy)
end)
