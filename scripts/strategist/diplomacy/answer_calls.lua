-- Calls to war: making them when attacked, and answering those of allies, vassals, wards and coalitions.

local lands = require "toolkit.lands"
local peace = require "toolkit.peace"
local assess = require "diplomacy.assess"
local motives = require "diplomacy.motives"
local settings = require "settings"

local clamp, might = assess.clamp, assess.might

-- An alliance binds the more for so many turns after it is signed.
local NEWLY_ALLIED = 10

local answer_calls = {}

local function is_attacked(land, enemy) return lands.is_among(land, land:war(enemy).attacked) end

local function is_binding(me, caller, enemy)
  for _, call in ipairs(me.calls) do
    if call.land == caller and call.enemy == enemy then return call.binding end
  end
  -- The caller is guessing what the answer would be.
  return is_attacked(caller, enemy)
end

local JOIN = motives.deed("join_war", "go to war for", {
  motives.standing("the cost of war", function(_, _, weights) return -20 * weights.peace end),
  motives.trust("our word", function(me, caller, weights, enemy)
    return is_binding(me, caller, enemy) and settings.diplomacy.loyalty * weights.honour
  end),
  motives.trust("we have only just promised", function(me, caller, weights, enemy)
    local age = me:relation(caller) == "alliance" and world.turn - me:relation_since(caller)
    local is_new = age and age < NEWLY_ALLIED and me:relation_since(caller) >= world.first_turn
    return is_new and is_binding(me, caller, enemy) and 2 * settings.diplomacy.loyalty * weights.honour
  end),
  motives.trust("our alliance", function(me, caller, weights, enemy)
    return not is_binding(me, caller, enemy) and 0.3 * settings.diplomacy.loyalty * weights.honour
  end),
  motives.trust("its war is an aggression", function(me, caller, weights, enemy)
    local war = caller:war(enemy)
    if is_binding(me, caller, enemy) then return 0 end
    return lands.is_among(caller, war.attackers) and (war.ground and -10 or -25) * weights.honour
  end),
  motives.grudges("our claims", function(me, _, _, enemy)
    return me:has_ground(enemy) == "claim" and 15
  end),
  motives.trust("its broken word", function(_, caller) return -0.5 * assess.faithlessness(caller) end),
  motives.plain("it is our vassal", function(me, caller)
    return settings.use.vassals and caller.overlord == me and 120
  end),
  motives.opportunity("the balance of forces", function(me, caller, weights, enemy)
    local ours, theirs = peace.balance(caller, enemy)
    local odds = assess.odds(ours + might(me) + 0.5 * assess.backing(caller, enemy), theirs)
    return odds < 0 and 40 * weights.caution * odds or 15 * math.min(odds, 1)
  end),
  motives.threat("we would be the first to fall", function(me, _, weights, enemy)
    return lands.is_neighbour(me, enemy) and -25 * weights.caution * clamp(assess.edge(enemy, me) - 1, 0, 1)
  end),
  motives.opinion(0.3, -30, 25),
  motives.old_scores_with_enemy,
  motives.stop_the_enemy,
  motives.mastery(1 / 6),
  motives.hands_full,
  motives.weary(-0.4),
  motives.plain("the war is far away", function(me, _, _, enemy) return not lands.is_neighbour(me, enemy) and -15 end),
  motives.attitude(-0.5),
  motives.mood,
})

local CALL = motives.deed("call", "call on", {
  motives.standing("a favour owed", function() return -10 end),
  motives.threat("the enemy's strength", function(me, _, _, enemy)
    return 40 * (1 - assess.odds(peace.balance(me, enemy)))
  end),
  motives.other_wars("our other wars", function(me, _, _, enemy)
    return 40 * assess.burden_besides(me, me:war(enemy))
  end),
  motives.restraint("we began it", function(me, _, _, enemy)
    return me:war(enemy).attacker == me and -25
  end),
})

---@param me Land
---@param call Offer
function answer_calls.answer(me, call) motives.answer(me, call, settings.use.calls and JOIN, call.enemy) end

local function call(me, friend, enemy)
  local terms = { enemy = enemy }
  if friend:relation(enemy) ~= "neutral" or not me:can("offer", friend, "join_war", terms) then return end
  if not is_attacked(me, enemy) and motives.foresee_refusal(me, JOIN, friend, enemy) then return end
  local wanted, reason = CALL:decide(me, friend, enemy)
  if wanted then me:offer(friend, "join_war", terms, reason) end
end

local function is_new(me, other) return world.turn - me:relation_since(other) <= 1 end

local function any_is_new(me, others)
  for _, other in ipairs(others) do
    if is_new(me, other) then return true end
  end
end

--- Call on friends to a war that is new or has a new enemy in it, and on new friends. If `again`, call on all.
---@param me Land
---@param again boolean
function answer_calls.call_allies(me, again)
  if not (settings.use.calls and (me.allies[1] or me.guarantors[1])) then return end
  local has_new_guarantor = #me.guarantors > (me.memory.guarantors or 0)
  me.memory.guarantors = #me.guarantors
  if not (again or has_new_guarantor or any_is_new(me, me.enemies) or any_is_new(me, me.allies)) then return end
  for _, foes in ipairs(peace.foes(me)) do
    local enemy = foes[1]
    for _, foe in ipairs(foes) do
      if me:relation_since(foe) > me:relation_since(enemy) then enemy = foe end
    end
    for _, ally in ipairs(me.allies) do
      if again or is_new(me, enemy) or is_new(me, ally) then call(me, ally, enemy) end
    end
    for _, guarantor in ipairs(me.guarantors) do call(me, guarantor, enemy) end
  end
end

return answer_calls
