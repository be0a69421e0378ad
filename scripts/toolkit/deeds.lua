-- Deciding by motives. A deed toward another land is a list of labelled motives, and is done if they add up to more
-- than 0. The strongest of them, put into words, is the reason that the chronicle gives.

local choose = require "choose"
local decisions = require "decisions"
local promises = require "promises"

local deeds = {}

--- What the deeds of one AI have in common.
---@class Mind
---@field decisions table<string, Decision> By which other mods add motives.
---@field weights fun(me: Land): table The land's personality, which each motive is handed.
---@field words table<string, string[]>? By label, or "decision: label": what is said when a motive speaks for a deed,
--- and when against. `{me}`, `{other}` and `{enemy}` stand for the two lands and the matter. Default: the label.
---@field counter fun(name: string): fun() Makes the counter of a deed, with the AI's own `mod.counter`.
---@field counts (fun(motive: Motive): boolean)? Whether a motive is switched on. It is asked once mods have loaded.

---@class Deed
---@field decision string
---@field name string
---@field motives Motive[] Each takes `me, other, weights, matter`.
---@field private mind Mind
local Deed = {}
Deed.__index = Deed

---@class Choice: Option
---@field deed Deed
---@field me Land
---@field matter any The offer, the enemy or whatever else the motives need.
---@field pro Motive? The strongest for it.
---@field con Motive? The strongest against.
local Choice = {}
Choice.__index = Choice

function Choice:label() return ("%s %s"):format(self.deed.name, self.other.name) end

local function in_words(choice, motive, side)
  if not motive then return nil end
  local words = choice.deed.mind.words or {}
  local row = not motive.place and (words[choice.deed.decision .. ": " .. motive.label] or words[motive.label])
    or motive.words
  if not (row and row[side]) then return motive.label end
  local parties = { me = choice.me, other = choice.other, enemy = choice.matter }
  return (row[side]:gsub("{(%a+)}", function(party) return parties[party].name end))
end

--- The strongest motive for the deed, in words.
---@return string?
function Choice:reason() return in_words(self, self.pro, 1) end

--- The strongest motive against it, in words.
---@return string?
function Choice:objection() return in_words(self, self.con, 2) end

--- Count the deed as done, for `batch`, and give its reason.
---@return string?
function Choice:commit()
  self.deed.count()
  return self:reason()
end

local function the_enemy(_, enemy) return enemy end

-- The other ways into a war, and whom each would fight. A mod's motive that rules out the war rules these out too.
local WAYS_TO_WAR = {
  back = the_enemy, join_war = the_enemy, intervene = the_enemy, revolt = function(overlord) return overlord end,
}

--- A mod's motive against the war that a deed leads to. It counts only if it settles the matter.
local function barring(motive, foe_of)
  local function value(me, other, _, matter)
    local points = motive.value(me, foe_of(other, matter))
    return points and points <= -decisions.SETTLED and points
  end
  return { label = motive.label, place = motive.place, value = value }
end

--- A mod's motive for the deed itself. It is not told the land's personality.
local function adapted(motive, detail)
  local function value(me, other, _, matter)
    if matter and detail then matter = detail(matter) end
    return motive.value(me, other, matter)
  end
  return { label = motive.label, place = motive.place, value = value }
end

--- All the motives that count for a deed. They are gathered at its first use, when the mods have added theirs.
local function motives_of(deed)
  if deed.counted then return deed.counted end
  local mind, name, all = deed.mind, deed.decision, { whole = true }
  local function add(motive) all[#all + 1] = (not mind.counts or mind.counts(motive)) and motive or nil end
  for _, motive in ipairs(deed.motives) do add(motive) end
  for _, motive in ipairs(promises.motives[name] or {}) do add(motive) end
  for _, motive in ipairs(WAYS_TO_WAR[name] and mind.decisions.war or {}) do add(barring(motive, WAYS_TO_WAR[name])) end
  for _, motive in ipairs(mind.decisions[name]) do add(adapted(motive, deed.detail)) end
  deed.counted = all
  return all
end

--- Add up the motives, each rounded to whole points.
---@param me Land
---@param other Land
---@param matter any
---@return Choice
function Deed:weigh(me, other, matter)
  local score, terms, pro, con = choose.tally(me, motives_of(self), other, self.mind.weights(me), matter)
  return setmetatable({
    deed = self, me = me, other = other, matter = matter, score = score, terms = terms, pro = pro, con = con,
  }, Choice)
end

--- Weigh the deed, show that in `why`, and commit to it if it is worth doing.
---@param me Land
---@param other Land
---@param matter any
---@return boolean agreed
---@return string? reason For it if it is agreed, and otherwise against.
---@return integer score
function Deed:decide(me, other, matter)
  local choice = self:weigh(me, other, matter)
  choose.show(me, "weighs its course toward", choice, choice.score > 0)
  if choice.score > 0 then return true, choice:commit(), choice.score end
  return false, choice:objection(), choice.score
end

--- What `other` would score toward `me`, by all that `me` can see: no dice, no secrets, and no motive of another mod.
---@param me Land
---@param other Land
---@param matter any
---@return number
function Deed:guess(me, other, matter)
  local score, weights = 0, self.mind.weights(me)
  for _, motive in ipairs(motives_of(self)) do
    if not (motive.is_chance or motive.is_secret or motive.place) then
      score = score + (motive.value(other, me, weights, matter) or 0)
    end
  end
  return score
end

--- Declare something that a land may decide to do, while your mod loads. The motives of promises.lua are added to it.
---@param mind Mind
---@param decision string Its public name, by which mods add motives.
---@param name string Reads well before a land's name: "make peace with".
---@param motives Motive[]
---@param detail (fun(matter: any): any)? What mods' motives are told of the matter. Default: all of it.
---@return Deed
function deeds.new(mind, decision, name, motives, detail)
  if not mind.decisions[decision] then error(("the AI has declared no decision '%s'"):format(decision), 0) end
  return setmetatable({
    mind = mind, decision = decision, name = name, count = mind.counter(name), motives = motives, detail = detail,
  }, Deed)
end

return deeds
