-- What all its deeds have in common. A deed is a list of labelled motives, and is done if they add up to more than 0.
-- A motive takes the land, the other land, the personality's weights, and the matter: an offer, a demand or an enemy.

local choose = require "toolkit.choose"
local deeds = require "toolkit.deeds"
local terrain = require "toolkit.terrain"
local decisions = require "decisions"
local difficulties = require "difficulties"
local judgement = require "diplomacy.judgement"
local personalities = require "personalities"
local settings = require "settings"

local mind = {
  decisions = decisions,
  weights = personalities.of,
  words = require "diplomacy.words",
  counter = function(name) return mod.counter("diplomacy", name) end,
}

---@return Deed
function mind.deed(decision, name, motives) return deeds.new(mind, decision, name, motives) end

---@return Motive
function mind.motive(label, value) return { label = label, value = value } end

--- The same motive, speaking against a deed.
function mind.against(motive)
  return mind.motive(motive.label, function(...) return -motive.value(...) end)
end

mind.appetite = mind.motive("appetite for war", function(_, _, weights) return weights.attack // 2 end)
mind.love_of_peace = mind.motive("love of peace", function(_, _, weights) return weights.peace // 2 end)
mind.envy = mind.motive("the other is growing too great", judgement.envy)
mind.hostility = mind.motive("its attitude to the player", function(_, other) return difficulties.hostility(other) end)

--- Veto a choice that the rules would refuse. Asking is slow, so only a promising one is asked about.
---@param choice Choice
---@param ... any The order and its arguments.
---@return Choice
function mind.if_allowed(choice, ...)
  if choice.score > math.min(0, settings.war_floor) then choice.veto = select(2, choice.me:can(...)) end
  return choice
end

--- Whether a choice scores above the floor, and has no veto. `why` shows it.
function mind.is_worth_it(choice, words, floor)
  local is_chosen = choice.score > (floor or 0) and not choice.veto
  choose.show(choice.me, words, choice, is_chosen, floor)
  return is_chosen
end

--- Have the longer common border win a tie among choices. If the lowest id did, all would pick on one land.
---@param choices Choice[]
---@return Choice[] choices
function mind.by_common_border(me, choices, floor)
  if #choices < 2 or not choose.best(choices, floor) then return choices end
  local borders = {}
  for _, own in ipairs(me.provinces) do
    for _, beside in ipairs(terrain.borders[own]) do
      if beside.owner then borders[beside.owner] = (borders[beside.owner] or 0) + 1 end
    end
  end
  table.sort(choices, function(a, b) return (borders[a.other] or 0) > (borders[b.other] or 0) end)
  return choices
end

return mind
