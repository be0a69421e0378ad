-- Motives, and deciding by them. A deed is done when its motives add up to more than 0.
-- For scale: 10 is a leaning, 50 a good reason, and 150 settles the matter.

local choose = require "toolkit.choose"
local deeds = require "toolkit.deeds"
local decisions = require "decisions"
local difficulties = require "difficulties"
local personalities = require "personalities"
local words = require "diplomacy.reasons"
local settings = require "diplomacy.settings"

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

local function family(name)
  return function(label, value) return { label = label, value = value, family = name } end
end

-- Each of these makes a motive as `plain` does, which `strategist.use.<name>` switches off.
for _, name in ipairs {
  "threat", "opportunity", "deterrence", "other_wars", "restraint", "grudges", "trust", "balance", "weariness",
} do
  motives[name] = family(name)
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

--- The best choice whose offer the rules allow. Asking them is dear, so it asks about the best first.
---@param me Land
---@param question string
---@param choices Choice[]
---@param kind string Of the offer.
---@return Choice?
function motives.best_offer(me, question, choices, kind)
  repeat
    local best = choose.best(choices)
    if best then best.veto = select(2, me:can("offer", best.other, kind)) end
  until not (best and best.veto)
  return choose.one(me, question, choices)
end

return motives
