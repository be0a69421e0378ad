-- A deed toward another land as an option: scored by a decision's motives, and shown in `why`.

local choose = require "toolkit.choose"
local judgement = require "judgement"
local motives = require "motives"
local settings = require "settings"

require "further_motives"

local weighing = {}

--- For `batch`, by deed.
weighing.count = {}
for _, name in ipairs {
  "declare war", "offer peace", "offer pact", "offer alliance", "call an ally", "end an alliance",
  "accept peace", "accept pact", "accept alliance", "accept join_war", "accept submission", "accept deal",
  "refuse", "comply", "defy", "revolt", "demand", "back", "back down",
} do
  weighing.count[name] = mod.counter("diplomacy", name)
end

local function label(option) return ("%s: %s"):format(option.deed, option.other.name) end

---@return Option
function weighing.option(me, deed, decision, other, weights, matter)
  local score, terms = choose.weigh(me, motives[decision], other, weights, matter)
  return { deed = deed, other = other, score = score, terms = terms, label = label }
end

--- Whether one deed toward one land scores above the floor.
function weighing.is_worth_it(me, words, option, floor)
  local is_chosen = option.score > (floor or 0) and not option.veto
  if me.traced then choose.show(me, words, option, is_chosen, floor) end
  return is_chosen
end

--- Veto an option that the rules would refuse. Asking is slow, so only a promising one is asked about.
function weighing.allowed(me, option, ...)
  if option.score > math.min(0, settings.war_floor) then option.veto = not me:can(...) and "the rules" or nil end
  return option
end

--- The longer common border wins a tie. If the lowest id did, every land would pick on the same one.
function weighing.choose_a_land(me, question, options, floor)
  if #options > 1 and choose.best(options, floor) then
    local borders = judgement.common_borders(me)
    table.sort(options, function(a, b) return (borders[a.other] or 0) > (borders[b.other] or 0) end)
  end
  return choose.one(me, question, options, floor)
end

return weighing
