-- What to demand of a land in place of attacking it, if anything.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local realm = require "toolkit.realm"
local answer_demands = require "diplomacy.answer_demands"
local assess = require "diplomacy.assess"
local motives = require "diplomacy.motives"
local settings = require "settings"

local TURNS_OF_TRIBUTE = 6

local good_name = motives.trust("a war needs a ground", function(me, other, weights)
  return not me:has_ground(other) and (me.allies[1] and 30 or 20) * weights.honour
end)
local friends = motives.deterrence("its allies need not be fought", function(me, other)
  return 60 * math.min(1, assess.backing(other, me) / assess.might(me))
end)
local awe = motives.opportunity("it would give way", function(me, other, _, terms)
  local kind = terms.gold and "pay_gold" or terms.province and "cede_province" or "submit"
  local fear = answer_demands.fear(other, { land = me, kind = kind, gold = terms.gold, province = terms.province })
  return fear and assess.clamp(60 + fear / 3, 0, 70)
end)
local surprise = motives.opportunity("war would win more", function(me, other, weights)
  return -(25 + 120 * math.min(0.5, other.score / assess.size(me))) * weights.attack
end)

local SUBMIT = motives.deed("demand", "demand the submission of", {
  good_name, friends, awe, surprise, motives.mood,
  motives.plain("vassals enough", function(me) return -25 * (1 + #me.vassals) end),
  motives.opportunity("it is at our mercy", function(me, other) return 50 * (assess.edge(me, other) - 1.6) end),
}, function() return "submit" end)
local CEDE = motives.deed("demand", "demand a province of", {
  good_name, friends, awe, surprise, motives.mood,
  motives.opportunity("a province without a fight", function(_, other, _, terms)
    return math.min(30, 300 * terms.province.richness / assess.size(other))
  end),
  motives.grudges("our claims", function(me, _, _, terms)
    return me:claims(terms.province) and 40
  end),
  motives.opportunity("it would not join our land", function(me, _, _, terms)
    return not me:claims(terms.province) and realm.touches(me, terms.province) == 0 and -60
  end),
}, function() return "cede_province" end)
local PAY = motives.deed("demand", "demand gold of", {
  good_name, friends, awe, surprise, motives.mood,
  motives.opportunity("its treasury", function(me, _, _, terms)
    return math.min(25, 10 * terms.gold / (me.income + 1))
  end),
  motives.trust("a trifle is not worth our name", function(me, _, _, terms)
    return -50 * math.max(0, 1 - terms.gold / (me.income + 1))
  end),
}, function() return "pay_gold" end)
local KINDS = { [SUBMIT] = "submit", [CEDE] = "cede_province", [PAY] = "pay_gold" }

---@param me Land
---@param target Land
---@param prize Province?
---@return Choice? demand Its `matter` is the terms.
---@return string? kind
return function(me, target, prize)
  if not settings.use.ultimatums or lands.is_among(target, me.coalitions) then return nil end
  local choices = {}
  local function consider(deed, terms)
    terms.turns = world.rules.ultimatum_turns
    if me:can("demand", target, KINDS[deed], terms) then
      choices[#choices + 1] = deed:weigh(me, target, terms)
    end
  end
  if settings.use.vassals then consider(SUBMIT, {}) end
  if prize and prize ~= target.capital then consider(CEDE, { province = prize }) end
  local gold = math.min(target.gold, TURNS_OF_TRIBUTE * target.income)
  -- Less would buy the payer no truce.
  if gold >= world.rules.demand_truce * target.income then consider(PAY, { gold = gold }) end
  local best = choose.one(me, "weighs an ultimatum", choices)
  return best, best and KINDS[best.deed]
end
