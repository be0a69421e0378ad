-- Motives, and deciding by them. A deed is done when its motives add up to more than 0.
-- For scale: 10 is a leaning, 50 a good reason, and 150 settles the matter.

local bargain = require "toolkit.bargain"
local choose = require "toolkit.choose"
local deeds = require "toolkit.deeds"
local lands = require "toolkit.lands"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local difficulties = require "difficulties"
local personalities = require "personalities"
local words = require "diplomacy.reasons"
local settings = require "settings"

local clamp = assess.clamp

local motives = {}

---@alias Reason fun(me: Land, other: Land, weights: Temperament, matter: any): number|false|nil

--- A motive that always counts.
---@param label string
---@param value Reason
---@return Motive
function motives.plain(label, value) return { label = label, value = value } end

--- The reluctance that always stands against a deed, and so explains least.
---@param label string
---@param value Reason
---@return Motive
function motives.standing(label, value) return { label = label, value = value, is_standing = true } end

-- Each of these makes a motive as `plain` does, which `strategist.use.<name>` switches off.
for _, name in ipairs {
  "threat", "opportunity", "deterrence", "other_wars", "restraint", "grudges", "trust", "balance", "weariness",
} do
  motives[name] = function(label, value) return { label = label, value = value, family = name } end
end

--- A motive that rests on the land's plans, which others cannot know.
---@param motive Motive
---@return Motive
function motives.secret(motive)
  motive.is_secret = true
  return motive
end

--- What the difficulty adds to a deed that harms the player (1), or takes from one that helps it (-1).
---@param sign number
---@return Motive
function motives.attitude(sign)
  local function value(_, other) return sign * difficulties.hostility(other) end
  return { label = "the difficulty", value = value, is_chance = true }
end

local function chance(label, purpose, spread)
  local function value(me, other) return (2 * spread * me:roll(purpose, other) - spread) * settings.diplomacy.mood end
  return { label = label, value = value, is_chance = true }
end

motives.mood = chance("the mood at court", "mood", 1)
-- Nobody knows beforehand how a war will go, so there chance counts double.
motives.nerve = chance("nerve", "nerve", 2)

--- A share of its opinion of the other land, within limits. With a share below 0, a grudge speaks for the deed.
---@param share number
---@param least number
---@param most number
---@return Motive
function motives.opinion(share, least, most)
  return motives.grudges(share > 0 and "what we think of it" or "old scores", function(me, other)
    return clamp(share * me:opinion(other), least, most)
  end)
end

--- So many points for each point of its weariness.
---@param points number
---@return Motive
function motives.weary(points) return motives.weariness("weariness", function(me) return points * me.weariness end) end

-- These weigh on taking a side against an enemy, who is the deed's matter.
motives.old_scores_with_enemy = motives.grudges("old scores with its enemy", function(me, _, _, enemy)
  return clamp(-0.2 * me:opinion(enemy), -20, 20)
end)
motives.stop_the_enemy = motives.balance("its enemy must be stopped", function(me, _, _, enemy)
  return lands.is_among(enemy, me.coalitions) and 45 or 20 * assess.dominance(enemy)
end)
motives.hands_full = motives.other_wars("our other wars", function(me)
  return me.enemies[1] and -15 - 60 * assess.burden(me)
end)

--- A share of the setting `mastery`, for joining a war of great powers. A far weaker land could not tip the scale.
---@param share number
---@return Motive
function motives.mastery(share)
  return motives.balance("the mastery of the world is at stake", function(me, side, _, enemy)
    return assess.is_for_mastery(side:war(enemy))
      and share * settings.diplomacy.mastery * clamp(assess.edge(me, enemy) + 2, 0, 1)
  end)
end

---@type Mind
local mind = {
  decisions = decisions,
  weights = personalities.of,
  words = words,
  counter = function(name) return mod.counter("diplomacy", name) end,
  counts = function(motive) return not motive.family or settings.use[motive.family] end,
}

--- As `deeds.new`, for the strategist.
---@return Deed
function motives.deed(...) return deeds.new(mind, ...) end

--- As a deed's `detail`: mods are told nothing of the matter.
function motives.private() return nil end

--- A veto on asking a land for a deed that, by all that can be seen, it would not do. The player is asked anyway.
---@param me Land
---@param deed Deed As the other land would weigh it.
---@param other Land
---@param matter any
---@return string?
function motives.foresee_refusal(me, deed, other, matter)
  return other ~= world.player and deed:guess(me, other, matter) < -settings.diplomacy.mood and "a sure refusal" or nil
end

--- The best choice to which there is no objection. Finding one is dear, so it asks about the best first.
---@param me Land
---@param question string
---@param choices Choice[]
---@param objection fun(other: Land): string?
---@return Choice?
function motives.best_allowed(me, question, choices, objection)
  repeat
    local best = choose.best(choices)
    if best then best.veto = objection(best.other) end
  until not (best and best.veto)
  return choose.one(me, question, choices)
end

--- Answer an offer by the motives for its deed. Its terms count too, and may buy a yes.
---@param me Land
---@param offer Offer
---@param deed Deed|false False if such deeds are switched off.
---@param matter any
function motives.answer(me, offer, deed, matter)
  local reason, score = nil, -math.huge
  if deed then reason, score = select(2, deed:decide(me, offer.land, matter)) end
  bargain.answer(me, offer, bargain.value(me, score), reason)
end

return motives
