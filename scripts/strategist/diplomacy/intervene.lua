-- Coming to the aid of a land that has just been attacked, by a guarantee or an alliance on which it can call.

local lands = require "toolkit.lands"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local settings = require "settings"

local clamp, might = assess.clamp, assess.might

local intervene = {}

local AID = motives.deed("intervene", "come to the aid of", {
  motives.standing("the risk of war", function(_, _, weights) return -35 * weights.peace end),
  motives.balance("its attacker is our rival", function(me, _, _, attacker)
    -- A far weaker land is no rival, whatever it gains.
    return (lands.is_neighbour(me, attacker) and 50 or 25) * clamp(assess.edge(attacker, me) + 2, 0, 1)
  end),
  motives.balance("its enemy must be stopped", function(_, _, _, attacker)
    return 0.3 * assess.alarm(attacker) + 20 * assess.dominance(attacker)
  end),
  motives.mastery(1 / 3),
  motives.opportunity("the balance of forces", function(me, victim, weights, attacker)
    local odds = assess.odds(might(me) + assess.pressure(attacker), might(attacker) + assess.pressure(victim, attacker))
    return odds < 0 and 50 * weights.caution * odds or 10 * math.min(odds, 1)
  end),
  motives.restraint("it needs no help", function(_, _, _, attacker)
    return -40 * clamp(assess.odds(assess.pressure(attacker) + 1, might(attacker)), 0, 1)
  end),
  motives.other_wars("its wars", function(_, victim, _, attacker)
    local others = 0
    for _, enemy in ipairs(victim.enemies) do
      if enemy ~= attacker and enemy.overlord ~= attacker then others = others + 1 end
    end
    return -40 * others
  end),
  motives.opinion(0.4, -40, 20),
  motives.old_scores_with_enemy,
  motives.weary(-0.4),
  motives.attitude(-1),
  motives.nerve,
})

local function consider(me, victim, attacker)
  local can_guarantee = decisions.guarantee:allows(me, victim) and me:can("guarantee", victim)
  local can_ally = decisions.alliance:allows(me, victim) and me:can("offer", victim, "alliance")
  if not (can_guarantee or can_ally) or not me:can("declare_war", attacker) then return end
  local agreed, reason = AID:decide(me, victim, attacker)
  if not agreed then return end
  if can_guarantee then me:guarantee(victim, reason) else me:offer(victim, "alliance", nil, reason) end
end

--- Each war on a neighbour is weighed once, in the turn after it began.
---@param me Land
function intervene.turn(me)
  if not settings.use.intervention or me.enemies[1] or me.overlord or me.memory.target then return end
  for _, victim in ipairs(me.neighbours) do
    for _, attacker in ipairs(victim.enemies) do
      local is_news = victim:relation_since(attacker) == world.turn - 1 and victim:war(attacker).attacker == attacker
      local relation = is_news and not victim.overlord and me:relation(victim)
      if relation == "neutral" or relation == "pact" then consider(me, victim, attacker) end
    end
  end
end

return intervene
