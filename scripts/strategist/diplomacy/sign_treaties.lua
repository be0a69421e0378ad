-- Pacts keep a front quiet. Alliances are made against the strong.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local record = require "toolkit.record"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local settings = require "settings"

local clamp, use = assess.clamp, settings.use

-- Two lands that agree on little still sign if one asks, and stay allied until it scores this much below 0.
local COURTESY, HABIT = 10, 80

local sign_treaties = {}

local opinion = motives.opinion(0.4, -60, 25)
local broken_word = motives.trust("its broken word", function(_, other) return -1.5 * assess.faithlessness(other) end)
local our_target = motives.secret(motives.plain("we mean to fight it", function(me, other)
  return me.memory.target == other and -200
end))
local conqueror = motives.balance("it must be stopped", function(me, other)
  return lands.is_among(other, me.coalitions) and -60 or -25 * assess.dominance(other)
end)
local prey = motives.opportunity("it would be easy prey", function(me, other, weights)
  if me:relation(other) == "alliance" and me:opinion(other) > 0 then return 0 end
  return lands.is_neighbour(me, other) and -45 * weights.attack * clamp(assess.edge(me, other), 0, 1)
end)
local asked = motives.plain("it has asked", function(_, _, _, offer) return offer and COURTESY end)

local PACT = motives.deed("pact", "sign a pact with", {
  motives.standing("free hands", function(_, _, weights) return -25 / weights.peace end),
  motives.threat("fear of it", function(me, other, weights)
    return lands.is_neighbour(me, other) and 45 * weights.caution * clamp(assess.edge(other, me), 0, 1.5)
  end),
  motives.secret(motives.other_wars("a quiet front while we fight", function(me, other)
    return (me.enemies[1] or me.memory.target) and lands.is_neighbour(me, other) and 35 + 40 * assess.burden(me)
  end)),
  motives.other_wars("we are on one side already", function(me, other)
    return lands.share_an_enemy(me, other) and -200
  end),
  prey, opinion, broken_word, our_target, conqueror, asked, motives.attitude(-1), motives.mood,
})

local ALLY = motives.deed("alliance", "ally with", {
  motives.standing("free hands", function(_, _, weights) return -35 / weights.peace end),
  motives.threat("a stronger neighbour", function(me, other, weights)
    local menace, fear = assess.menace(me, other)
    if not menace or other:relation(menace) == "alliance" then return 0 end
    local is_shared = lands.is_neighbour(other, menace)
    return (is_shared and 45 or 20) * weights.caution * math.min(fear, 1.5)
  end),
  motives.threat("what it could do for us", function(me, other) return 15 * clamp(assess.edge(other, me), -2, 1) end),
  motives.threat("we are under attack", function(me, other)
    return me:relation(other) ~= "alliance" and not other.enemies[1] and 80 * assess.burden(me)
  end),
  motives.other_wars("a common enemy", function(me, other) return lands.share_an_enemy(me, other) and 45 end),
  motives.other_wars("its wars", function(me, other)
    return other.enemies[1] and me:relation(other) ~= "alliance" and not lands.share_an_enemy(me, other)
      and -20 - 50 * assess.burden(other)
  end),
  motives.other_wars("it has many enemies", function(me, other)
    local new = 0
    for _, enemy in ipairs(me:relation(other) ~= "alliance" and other.enemies or {}) do
      if me:relation(enemy) ~= "war" and not enemy.overlord then new = new + 1 end
    end
    return -15 * new * new
  end),
  motives.trust("it drops its allies", function(me, other)
    return me:relation(other) ~= "alliance" and -60 * record.times("left_an_ally", other, world.rules.fade_turns)
  end),
  motives.trust("our word", function(me, other, weights)
    if me:relation(other) ~= "alliance" then return 0 end
    local freshness = math.max(0, 1 - (world.turn - me:relation_since(other)) / world.rules.fade_turns)
    return 2.2 * settings.diplomacy.loyalty * weights.honour * freshness
  end),
  -- An ally's own quarrels draw us in, which only one that is near and of some use can repay.
  motives.threat("it is far away", function(me, other)
    return me:relation(other) ~= "alliance" and not lands.is_neighbour(me, other) and -25
  end),
  motives.threat("even together we are too weak", function(me, other)
    local menace = me:relation(other) ~= "alliance" and assess.menace(me, other)
    return menace and 20 * math.min(0, assess.odds(assess.might(me) + assess.might(other), assess.might(menace)) + 0.5)
  end),
  motives.plain("allies enough", function(me, other)
    return -25 * (#me.allies - #me.vassals - (me:relation(other) == "alliance" and 1 or 0))
  end),
  prey, opinion, broken_word, our_target, conqueror, asked, motives.attitude(-1), motives.mood,
})

local DEEDS, SWITCHES = { pact = PACT, alliance = ALLY }, { pact = "pacts", alliance = "alliances" }
local count_leaving = mod.counter("diplomacy", "end the alliance with")

---@param me Land
---@param offer Offer Of a pact or an alliance.
function sign_treaties.answer(me, offer)
  motives.answer(me, offer, use[SWITCHES[offer.kind]] and DEEDS[offer.kind], offer)
end

--- It wants no pact with a land on its own side, and no alliance with one that fights some other war.
local function is_worth_asking(me, other, kind)
  local relation = me:relation(other)
  if other == me or other.overlord or relation ~= "neutral" and (relation ~= "pact" or kind == "pact") then
    return false
  end
  return not other.enemies[1] or lands.share_an_enemy(me, other) == (kind == "alliance")
    or decisions[kind]:points(me, other) > 0
end

local function offer_best(me, kind, candidates)
  local choices = {}
  for _, other in ipairs(decisions[kind]:widen(me, candidates)) do
    if is_worth_asking(me, other, kind) then
      if record.is_rebuffed(me, other, kind) then
        me:note("offers no", kind, "to", other, "so soon after being turned down")
      else
        choices[#choices + 1] = DEEDS[kind]:weigh(me, other)
      end
    end
  end
  local best = motives.best_allowed(me, "looks for a partner", choices, function(other)
    return decisions[kind]:points(me, other) <= 0 and motives.foresee_refusal(me, DEEDS[kind], other, true)
      or select(2, me:can("offer", other, kind))
  end)
  if best then me:offer(best.other, kind, nil, best:commit()) end
end

--- Offer a pact to any neighbour while it has a war on its hands, and otherwise to the one that it fears most.
---@param me Land
function sign_treaties.seek_pact(me)
  if use.pacts then
    offer_best(me, "pact", (me.enemies[1] or me.memory.target) and me.neighbours or { (assess.menace(me)) })
  end
end

--- Leave an alliance that has outlived its reasons, but never while either is at war.
local function review(me)
  if me.enemies[1] then return end
  for _, ally in ipairs(me.allies) do
    if ally.overlord ~= me and not ally.enemies[1] then
      local choice = ALLY:weigh(me, ally)
      choose.show(me, "reviews its alliance with", choice, choice.score >= -HABIT)
      if choice.score < -HABIT then
        count_leaving()
        return me:end_alliance(ally, "the alliance no longer serves it")
      end
    end
  end
end

---@param me Land
function sign_treaties.tend_alliances(me)
  if me.overlord or not use.alliances then return end
  local menace = assess.menace(me)
  -- Those who live beside the same danger are the natural allies.
  local candidates, most = menace and menace.neighbours or {}, settings.diplomacy.most_partners
  offer_best(me, "alliance", #candidates > most and me:nearest(most) or candidates)
  review(me)
end

return sign_treaties
