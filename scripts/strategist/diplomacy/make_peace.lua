-- Ending a war that has paid or is lost, and on what terms.

local bargain = require "toolkit.bargain"
local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local peace = require "toolkit.peace"
local price = require "toolkit.price"
local assess = require "diplomacy.assess"
local motives = require "diplomacy.motives"
local personalities = require "personalities"
local settings = require "diplomacy.settings"

local clamp, might, use = assess.clamp, assess.might, settings.use

-- No war is given up in its first few turns, and one with nothing to show after many is going nowhere.
local FIRST_BLOWS, PATIENCE = 5, 12
-- A winner that wants peace by more than this asks for less than its due.
local EAGER = 80

-- A war of many lands is harder to end, until its score or its age has come to this.
local DECIDED, LONG_WAR = 80, 50

local make_peace = {}

local function is_follower(me, war) return war.attacker ~= me and war.defender ~= me end

--- Whether this peace would end all its wars, so that none of them is another.
local function is_whole_war(me, enemy, war)
  if is_follower(me, war) or is_follower(enemy, war) then return false end
  for _, other in ipairs(me.enemies) do
    if me:war(other).id ~= war.id then return false end
  end
  return true
end

--- How many lands fight in it, but never under 2. Vassals do not count.
local function belligerents(war)
  local count = 0
  for _, side in ipairs { war.attackers, war.defenders } do
    for _, land in ipairs(side) do count = count + (land.overlord and 0 or 1) end
  end
  return math.max(2, count)
end

local function age(me, enemy) return world.turn - me:relation_since(enemy) end

--- The war score that would content it. A grudge, as for being attacked, can double it.
local function aim(me, enemy)
  local hatred = use.grudges and clamp(1 - me:opinion(enemy) / 50, 1, 2) or 1
  return math.max(1, settings.diplomacy.war_aim * personalities.of(me).attack * hatred)
end

--- Our side's might against the enemy's, as `assess.odds` gives it.
local function prospects(me, enemy)
  return assess.odds(might(me) + assess.pressure(enemy, me), might(enemy) + assess.pressure(me, enemy))
end

---@class Parley
---@field war War
---@field score integer For our side.
---@field progress number Toward our aim, from 0 to 1.
---@field stance Stance
---@field terms table

local REASONS = {
  motives.standing("the will to fight", function(_, _, weights)
    return -settings.diplomacy.peace_cost * weights.attack / weights.peace
  end),
  motives.plain("the war has hardly begun", function(me, enemy)
    return -30 * math.max(0, FIRST_BLOWS - age(me, enemy))
  end),
  motives.threat("it is the stronger", function(me, enemy)
    return 50 * math.max(0, assess.odds(might(enemy), might(me) + assess.pressure(enemy, me)))
  end),
  motives.opportunity("there is more to win", function(me, enemy, _, parley)
    local edge = assess.odds(might(me) + assess.pressure(enemy, me), might(enemy))
    return edge > 0 and -45 * math.min(edge, 1.5) * (lands.is_neighbour(me, enemy) and 1 or 0.4) * (1 - parley.progress)
  end),
  -- Ground lost to a weaker enemy can be won back.
  motives.threat("the war is being lost", function(me, enemy, _, parley)
    return parley.score < 0 and -parley.score * clamp(0.3 - prospects(me, enemy), -1, 1)
  end),
  motives.restraint("the war has paid", function(_, _, _, parley) return 90 * parley.progress * parley.progress end),
  motives.weariness("weariness", function(me, _, weights) return 0.7 * me.weariness * weights.peace end),
  motives.weariness("the war is going nowhere", function(me, enemy, _, parley)
    return clamp(3 * (age(me, enemy) - PATIENCE - math.max(0, parley.score) / 4), 0, 120)
  end),
  motives.weariness("neither dares to attack", function(me, enemy, _, parley)
    local losses = parley.war.losses
    return not (losses[me] or losses[enemy]) and clamp(15 * (age(me, enemy) - PATIENCE), 0, 150)
  end),
  motives.other_wars("our other wars", function(me, enemy, _, parley)
    return not is_whole_war(me, enemy, parley.war) and 60 * assess.burden(me, enemy)
  end),
  motives.grudges("old scores", function(me, enemy) return clamp(0.15 * me:opinion(enemy), -20, 10) end),
  motives.balance("it must be stopped", function(me, enemy) return lands.is_among(enemy, me.coalitions) and -20 end),
  motives.trust("our allies fight on", function(me, _, weights, parley)
    return is_follower(me, parley.war) and -45 * weights.honour
  end),
  motives.balance("so much is at stake", function(me, enemy, _, parley)
    local is_open = math.max(0, 1 - math.abs(parley.score) / DECIDED) * math.max(0, 1 - age(me, enemy) / LONG_WAR)
    return -30 * math.min(5, belligerents(parley.war) - 2) * is_open
  end),
  motives.balance("the mastery of the world is at stake", function(_, _, _, parley)
    return assess.is_for_mastery(parley.war) and -settings.diplomacy.mastery * (1 - (parley.score / 100) ^ 2)
  end),
  motives.plain("it needs to regroup", function(_, _, _, parley) return parley.stance == "regroup" and 10 end),
  motives.restraint("our conquests alarm the world", function(me, _, weights, parley)
    if parley.score <= 0 then return 0 end
    return weights.caution * (0.4 * assess.alarm(me) + 40 * clamp(assess.lead(me) - 0.3, 0, 1))
  end),
  motives.attitude(-0.5),
}

local ACCEPT = motives.deed("peace", "accept the peace of", REASONS, function(parley) return parley.terms end)
local SETTLE = motives.deed("peace", "offer fair terms to", REASONS, motives.private)

local function peace_with(enemy, offers)
  for _, offer in ipairs(offers) do
    if offer.kind == "peace" and (offer.land == enemy or offer.other == enemy) then return offer end
  end
end

--- The motives say how much it wants peace, and the toolkit what terms the war has earned.
local function bargain_for(me, enemy, parley, theirs)
  local function weigh(deed, terms)
    parley.terms = terms
    -- Whatever the score, the war has not paid if the peace brings nothing.
    if parley.progress > 0 and price.of_terms(me, enemy, terms) <= me.income then parley.progress = 0 end
    return deed:weigh(me, enemy, parley)
  end
  if theirs then
    local wish = weigh(ACCEPT, theirs)
    choose.show(me, "weighs a peace with", wish, wish.score > 0)
    local reason = wish.score > 0 and wish:commit() or wish:objection()
    return bargain.answer_peace(me, theirs, bargain.value(me, wish.score), reason)
  end
  if peace_with(enemy, me.sent_offers) or age(me, enemy) < FIRST_BLOWS - 1 then return end
  if not me:can("offer", enemy, "peace") then return end
  -- Terms are dear to draw up, so it first asks whether it would want peace even if they were good.
  local best = SETTLE:weigh(me, enemy, parley)
  local terms = best.score > 0 and peace.terms(me, enemy) or {}
  best = choose.one(me, "weighs a peace", { best.score > 0 and weigh(SETTLE, terms) or best })
  if not best then return end
  if best.score > EAGER and parley.score > 0 then terms = peace.terms(me, enemy, EAGER / best.score) end
  -- Its gold will be spent on the war before the answer comes.
  if terms.payer == me then terms.gold, terms.payer = nil, nil end
  local veto = select(3, peace.weigh(me, enemy, terms))
  if veto then
    me:note("makes no offer of peace to", enemy, { because = veto })
  elseif me:can("offer", enemy, "peace", terms) then
    me:offer(enemy, "peace", terms, best:commit())
  end
end

local function treat(me, enemy, stance, score)
  local war, progress = me:war(enemy), clamp(score / aim(me, enemy), 0, 1)
  if not use.separate_peace and is_follower(me, war) then return end
  local parley = { war = war, score = score, progress = progress, stance = stance, terms = {} }
  bargain_for(me, enemy, parley, peace_with(enemy, me.offers))
end

---@param me Land
---@param stance Stance
---@param is_due boolean Otherwise it treats only where an offer has just come.
function make_peace.turn(me, stance, is_due)
  if not use.peace then return end
  for _, enemy in ipairs(me.enemies) do
    local is_led = me.overlord and me.overlord:relation(enemy) == "war"
      or enemy.overlord and me:relation(enemy.overlord) == "war"
    -- One peace may have ended the next war too.
    if not is_led and me:relation(enemy) == "war" then
      local theirs = peace_with(enemy, me.offers)
      local is_news = theirs and world.turn - theirs.turn <= 1
      if is_due or is_news then treat(me, enemy, stance, me:war_score(enemy)) end
    end
  end
end

return make_peace
