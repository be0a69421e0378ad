-- Motives, and deciding by them. A deed is done when its motives add up to more than 0.
-- For scale: 10 is a leaning, 50 a good reason, and 150 settles the matter.

local choose = require "toolkit.choose"
local decisions = require "decisions"
local difficulties = require "difficulties"
local personalities = require "personalities"
local in_words = require "diplomacy.reasons"
local settings = require "diplomacy.settings"

local floor, use = math.floor, settings.use

local motives = {}

---@alias Reason fun(me: Land, other: Land, weights: Temperament, matter: any): number|false|nil

--- A motive that always counts.
---@param label string
---@param value Reason
---@return Motive
function motives.plain(label, value) return { label = label, value = value } end

local function family(name)
  return function(label, value) return { label = label, value = value, family = name } end
end

-- Each of these makes a motive as `plain` does, which `strategist.use.<name>` switches off.
local counters = {}
for _, name in ipairs {
  "threat", "opportunity", "deterrence", "other_wars", "restraint", "grudges", "trust", "balance", "weariness",
} do
  motives[name], counters[name] = family(name), mod.counter("motives", name)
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

---@class Deed
---@field decision string
---@field name string
---@field motives Motive[]
---@field count fun()

local deeds = {}

--- As a `detail`: the matter as it is.
function motives.whole_matter(matter) return matter end

--- Declare something that a land may decide to do.
---@param decision string Its public name, by which mods add motives.
---@param name string Reads well before a land's name: "make peace with".
---@param reasons Motive[]
---@param detail (fun(matter: any): any)? What mods' motives are told of the matter.
---@return Deed
function motives.deed(decision, name, reasons, detail)
  reasons = decisions[decision]:extend({ table.unpack(reasons) }, detail)
  deeds[#deeds + 1] = { decision = decision, name = name, motives = reasons, count = mod.counter("diplomacy", name) }
  return deeds[#deeds]
end

-- The settings are now final, so motives that are switched off can go for good.
mod.on("mods_loaded", function()
  for _, deed in ipairs(deeds) do
    local kept = { whole = true }
    for _, motive in ipairs(deed.motives) do
      if not motive.family or use[motive.family] then kept[#kept + 1] = motive end
    end
    deed.motives = kept
  end
end)

---@class Choice: Option
---@field deed Deed
---@field matter any The offer, the terms or whatever else the motives need.

local function label(choice) return ("%s %s"):format(choice.deed.name, choice.other.name) end

---@param me Land
---@param deed Deed
---@param other Land
---@param matter any
---@return Choice
function motives.weigh(me, deed, other, matter)
  local score, terms = choose.weigh(me, deed.motives, other, personalities.of(me), matter)
  return { deed = deed, other = other, matter = matter, score = score, terms = terms, label = label }
end

--- A veto on asking a land for a deed that, by all that can be seen, it would not do.
--- The player is asked anyway.
---@param me Land
---@param deed Deed As the other land would weigh it.
---@param other Land
---@param matter any
---@return string?
function motives.foresee_refusal(me, deed, other, matter)
  if other == world.player then return nil end
  local score, weights = 0, personalities.of(me)
  for _, motive in ipairs(deed.motives) do
    if not (motive.is_chance or motive.is_secret or motive.place) then
      score = score + (motive.value(other, me, weights, matter) or 0)
    end
  end
  return score < -settings.diplomacy.mood and "a sure refusal" or nil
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

--- The strongest motive against a choice, as the reason for a refusal.
---@param me Land
---@param choice Choice
---@return string?
function motives.objection(me, choice)
  local chief, to_beat, weights = nil, 0, personalities.of(me)
  for _, motive in ipairs(choice.deed.motives) do
    local value = motive.value(me, choice.other, weights, choice.matter) or 0
    -- The first motive of each deed is the reluctance that always stands against it, which explains least.
    if motive == choice.deed.motives[1] then value = value / 4 end
    if value < to_beat and not motive.is_chance then chief, to_beat = motive.label, value end
  end
  return chief and in_words(me, choice, chief, false)
end

--- Count a choice as made, and give its strongest motive as the order's reason.
---@param me Land
---@param choice Choice
---@return string?
function motives.commit(me, choice)
  local reasons, other, weights, matter = choice.deed.motives, choice.other, personalities.of(me), choice.matter
  for _, motive in ipairs(reasons) do
    local value = motive.family and motive.value(me, other, weights, matter)
    if value and floor(value + 0.5) ~= 0 then counters[motive.family]() end
  end
  choice.deed.count()
  local chief = choose.chief(me, reasons, other, weights, matter)
  return chief and in_words(me, choice, chief, true)
end

--- Weigh one deed, and commit to it if it is worth doing.
---@param me Land
---@param deed Deed
---@param other Land
---@param matter any
---@return boolean
---@return string? reason
---@return integer score
function motives.decide(me, deed, other, matter)
  local choice = motives.weigh(me, deed, other, matter)
  choose.show(me, "weighs its course toward", choice, choice.score > 0)
  if choice.score <= 0 then return false, motives.objection(me, choice), choice.score end
  return true, motives.commit(me, choice), choice.score
end

return motives
