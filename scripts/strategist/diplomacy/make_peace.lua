-- Ending a war that has paid or is lost. The motives say how much a land wants peace, and the toolkit whether the
-- terms are those that the war has earned.

local bargain = require "toolkit.bargain"
local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local peace = require "toolkit.peace"
local assess = require "diplomacy.assess"
local motives = require "diplomacy.motives"
local personalities = require "personalities"
local stances = require "stances"
local settings = require "settings"

local clamp, use = assess.clamp, settings.use

-- No war is given up in its first few turns, and one with nothing to show after many is going nowhere.
local FIRST_BLOWS, PATIENCE = 5, 12
-- A land that wants peace by more than this asks for less than its due, or offers more.
local EAGER = 80
-- But as shares of the winners' due, it offers no more than the first, and asks for the second if it has allies.
local MOST_OFFERED, FOR_ITS_ALLIES = 1.3, 0.85
-- A war of many lands is harder to end, until its score or its age has come to this.
local DECIDED, LONG_WAR = 60, 30
-- Odds of about one to three.
local HOPELESS = -1.5

local make_peace = {}

--- How a war stands, for one land.
---@class Parley
---@field war War
---@field offer Offer? The enemy's.
---@field age integer The turns for which the two have fought.
---@field score integer For our side.
---@field progress number Toward our aim, from 0 to 1.
---@field prospects number Our side's strength against the other's, as `strength.odds` gives it.
---@field lands integer How many fight in it. Vassals do not count.
---@field is_follower boolean Whether we would leave our side to fight on.
---@field splits_them boolean Whether the enemy would.

--- How much of what the war is about is still open, from 0 to 1.
local function undecided(parley)
  if parley.splits_them then return 0 end
  return math.max(0, 1 - math.abs(parley.score) / DECIDED) * math.max(0, 1 - (world.turn - parley.war.since) / LONG_WAR)
end

local PEACE = motives.deed("peace", "make peace with", {
  motives.standing("the will to fight", function(_, _, weights)
    return -settings.diplomacy.peace_cost * weights.attack / weights.peace
  end),
  motives.plain("the war has hardly begun", function(_, _, _, parley)
    return -30 * math.max(0, FIRST_BLOWS - parley.age)
  end),
  motives.threat("it is the stronger", function(_, _, _, parley) return 50 * math.max(0, -parley.prospects) end),
  motives.opportunity("there is more to win", function(me, enemy, _, parley)
    local reach = (parley.lands > 2 or lands.is_neighbour(me, enemy)) and 1 or 0.4
    return -45 * clamp(parley.prospects, 0, 1.5) * reach * (1 - parley.progress)
  end),
  -- Ground lost to a weaker enemy can be won back.
  motives.threat("the war is being lost", function(_, _, _, parley)
    return parley.score < 0 and -parley.score * clamp(0.3 - parley.prospects, -1, 1)
  end),
  motives.restraint("the war has paid", function(_, _, _, parley) return 90 * parley.progress * parley.progress end),
  motives.weariness("weariness", function(me, _, weights) return 0.7 * me.weariness * weights.peace end),
  motives.weariness("the war is going nowhere", function(_, _, _, parley)
    return clamp(3 * (parley.age - PATIENCE - math.max(0, parley.score) / 4), 0, 120)
  end),
  motives.weariness("neither dares to attack", function(_, _, _, parley)
    return not next(parley.war.losses) and clamp(15 * (parley.age - PATIENCE), 0, 150)
  end),
  motives.other_wars("our other wars", function(me, _, _, parley)
    return 60 * assess.burden_besides(me, parley.war)
  end),
  motives.grudges("old scores", function(me, enemy) return clamp(0.15 * me:opinion(enemy), -20, 10) end),
  motives.balance("it must be stopped", function(me, enemy) return lands.is_among(enemy, me.coalitions) and -20 end),
  motives.trust("our allies fight on", function(me, enemy, weights, parley)
    if not parley.is_follower then return 0 end
    return ((parley.prospects < HOPELESS or peace.is_desperate(me, enemy)) and -45 or -300) * weights.honour
  end),
  motives.opportunity("its friends would fight on alone", function(_, _, _, parley)
    return parley.splits_them and not parley.is_follower and 60
  end),
  motives.balance("so much is at stake", function(_, _, _, parley)
    return -30 * clamp(parley.lands - 2, 0, 5) * undecided(parley)
  end),
  motives.balance("the mastery of the world is at stake", function(_, _, _, parley)
    return assess.is_for_mastery(parley.war) and -settings.diplomacy.mastery * undecided(parley)
  end),
  motives.plain("it needs to regroup", function(me) return stances.of(me) == "regroup" and 10 end),
  motives.restraint("our conquests alarm the world", function(me, _, weights, parley)
    if parley.score <= 0 then return 0 end
    return weights.caution * (0.4 * assess.alarm(me) + 40 * clamp(assess.lead(me) - 0.3, 0, 1))
  end),
  motives.attitude(-0.5),
}, function(parley) return parley.offer end)

--- The war score that would content it. A grudge, as for being attacked, can double it.
local function aim(me, enemy)
  local hatred = use.grudges and clamp(1 - me:opinion(enemy) / 50, 1, 2) or 1
  return math.max(1, settings.diplomacy.war_aim * personalities.of(me).attack * hatred)
end

---@return Parley
local function parley_with(me, enemy, offer)
  local ours, theirs = peace.sides(me, enemy)
  local score, count = me:war_score(enemy), 0
  for _, side in ipairs { ours, theirs } do
    for _, land in ipairs(side) do count = count + (land.overlord and 0 or 1) end
  end
  return {
    war = me:war(enemy), offer = offer, age = world.turn - me:relation_since(enemy), lands = count,
    score = score, progress = clamp(score / aim(me, enemy), 0, 1), prospects = assess.odds(peace.balance(me, enemy)),
    is_follower = ours[1] ~= me, splits_them = theirs[1] ~= enemy,
  }
end

local function weigh(me, enemy, parley)
  local wish = PEACE:weigh(me, enemy, parley)
  -- Whatever the score, the war has not paid if the peace brings nothing. That is dear to ask, so it is asked last.
  if wish.score > 0 and parley.progress > 0 and peace.due(me, enemy) <= me.income then
    parley.progress = 0
    wish = PEACE:weigh(me, enemy, parley)
  end
  wish.veto = parley.is_follower and not use.separate_peace and "it makes no separate peace" or nil
  choose.show(me, "weighs a peace with", wish, wish.score > 0 and not wish.veto)
  return wish
end

local function answer(me, offer)
  local wish = weigh(me, offer.land, parley_with(me, offer.land, offer))
  if wish.veto then return bargain.answer_peace(me, offer, -math.huge, wish.veto) end
  bargain.answer_peace(me, offer, bargain.value(me, wish.score), wish.score > 0 and wish:commit() or wish:objection())
end

local function has_asked(me, enemy)
  for _, offer in ipairs(me.sent_offers) do
    if offer.kind == "peace" and offer.other == enemy then return true end
  end
  return false
end

local function propose(me, enemy)
  if has_asked(me, enemy) or world.turn - me:relation_since(enemy) < FIRST_BLOWS - 1 then return end
  local parley = parley_with(me, enemy)
  local wish = weigh(me, enemy, parley)
  if wish.score <= 0 or wish.veto or not me:can("offer", enemy, "peace") then return end
  -- The keener it is, the better the terms that it offers, so two lands that judge the war differently can still meet.
  local haste = math.max(1, wish.score / EAGER)
  local share = parley.score > 0 and math.max(1 / haste, parley.lands > 2 and FOR_ITS_ALLIES or 0)
    or math.min(MOST_OFFERED, haste)
  if bargain.offer_peace(me, enemy, wish:reason(), share) then wish:commit() end
end

--- Answer the offers of peace that have come.
---@param me Land
---@param is_due boolean Whether it also thinks of making some.
function make_peace.turn(me, is_due)
  if not use.peace then return end
  for _, offer in ipairs(me.offers) do
    -- One peace may have ended the next war too.
    if offer.kind == "peace" and me:can("refuse", offer.land, "peace") then answer(me, offer) end
  end
  for _, enemy in ipairs(is_due and peace.parties(me) or {}) do
    if me:relation(enemy) == "war" then propose(me, enemy) end
  end
end

return make_peace
