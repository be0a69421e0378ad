-- Deciding by motives. A deed toward another land is a list of labelled motives, and is done if they add up to more
-- than 0. The strongest of them, put into words, is the reason that the chronicle gives.

local choose = require "choose"
local promises = require "promises"

local floor = math.floor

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
---@field motives Motive[] Each takes `me, other, weights, matter`. One that `is_standing` is the last to be a reason.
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

--- Add up the motives, each rounded to whole points.
---@param me Land
---@param other Land
---@param matter any
---@return Choice
function Deed:weigh(me, other, matter)
  local motives, weights, terms = self.motives, self.mind.weights(me), me.traced and {} or nil
  local score, most, least, pro, con = 0, 0, 0, nil, nil
  for at = 1, #motives do
    local motive = motives[at]
    local points = motive.value(me, other, weights, matter)
    if points and points ~= 0 then
      points = floor(points + 0.5)
      score = score + points
      if terms and points ~= 0 then
        terms[#terms + 1] = { label = motive.label, value = points, place = motive.place }
      end
      local telling = motive.is_chance and 0 or motive.is_standing and points / 4 or points
      if telling > most then pro, most = motive, telling elseif telling < least then con, least = motive, telling end
    end
  end
  local choice = { deed = self, me = me, other = other, matter = matter, score = score, terms = terms, pro = pro,
    con = con }
  return setmetatable(choice, Choice)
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
  for _, motive in ipairs(self.motives) do
    if not (motive.is_chance or motive.is_secret or motive.place) then
      score = score + (motive.value(other, me, weights, matter) or 0)
    end
  end
  return score
end

local function drop_those_switched_off(deed)
  local motives, counts = deed.motives, deed.mind.counts
  for at = counts and #motives or 0, 1, -1 do
    if not counts(motives[at]) then table.remove(motives, at) end
  end
end

local function the_enemy(_, enemy) return enemy end

-- The other ways into a war, and whom each would fight. A mod's motive that rules out the war rules these out too.
local WAYS_TO_WAR = {
  back = the_enemy, join_war = the_enemy, intervene = the_enemy, revolt = function(overlord) return overlord end,
}

local declared = {}

mod.on("mods_loaded", function()
  for _, deed in ipairs(declared) do drop_those_switched_off(deed) end
end)

--- Declare something that a land may decide to do, while your mod loads. The motives of promises.lua are added to it.
---@param mind Mind
---@param decision string Its public name, by which mods add motives.
---@param name string Reads well before a land's name: "make peace with".
---@param motives Motive[]
---@param detail (fun(matter: any): any)? What mods' motives are told of the matter. Default: all of it.
---@return Deed
function deeds.new(mind, decision, name, motives, detail)
  local list = { table.unpack(motives) }
  for _, promise in ipairs(promises.motives[decision] or {}) do list[#list + 1] = promise end
  if WAYS_TO_WAR[decision] and mind.decisions.war then mind.decisions.war:bar(list, WAYS_TO_WAR[decision]) end
  declared[#declared + 1] = setmetatable({
    mind = mind, decision = decision, name = name, count = mind.counter(name),
    motives = mind.decisions[decision]:extend(list, detail or function(matter) return matter end),
  }, Deed)
  return declared[#declared]
end

return deeds
