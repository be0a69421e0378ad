-- Seeking an overlord, taking a vassal, and revolt.

local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local settings = require "settings"

local clamp, use = assess.clamp, settings.use

local vassalage = {}

local REVOLT = motives.deed("revolt", "revolt against", {
  motives.standing("the cost of war", function(_, _, weights) return -30 * weights.peace end),
  motives.plain("the tribute", function(_, _, weights) return 1.6 * world.rules.tribute * weights.attack end),
  motives.weariness("years of servitude", function(me, overlord)
    return math.min(50, world.turn - me:relation_since(overlord))
  end),
  motives.opportunity("the balance of forces", function(me, overlord)
    local edge = assess.edge(me, overlord)
    return edge < 0 and 85 * edge or 40 * edge
  end),
  motives.other_wars("it is fighting others", function(me, overlord) return 100 * assess.burden(overlord, me) end),
  motives.threat("it shields us", function(me, overlord) return -10 * select(2, assess.menace(me, overlord)) end),
  motives.opinion(-0.3, -30, 30),
  motives.weary(-0.3),
  motives.nerve,
})

local SUBMIT = motives.deed("submit", "submit to", {
  motives.standing("freedom", function(_, _, weights) return -170 * weights.attack / weights.caution end),
  motives.threat("a conqueror at the gates", function(me, protector, _, menace)
    if not menace then return 0 end
    local shelter = clamp(1 + assess.edge(protector, menace), 0, 1)
    return shelter * (40 * assess.edge(menace, me) - menace.reputation)
  end),
  -- Where arming takes time, an attack can be seen coming.
  motives.threat("nobody has threatened us", function(me)
    return not (me.ultimatums[1] or me.enemies[1]) and -60
  end),
  motives.other_wars("its wars", function(_, other) return other.enemies[1] and -60 end),
  motives.deterrence("our allies", function(me, _, _, menace)
    return menace and -100 * math.min(1, assess.backing(me, menace) / assess.might(menace))
  end),
  motives.trust("its broken word", function(_, protector) return -assess.faithlessness(protector) end),
  motives.opinion(0.5, -60, 20),
  motives.mood,
}, motives.private)

local TAKE = motives.deed("submission", "take as a vassal", {
  motives.opportunity("its tribute", function(me, other)
    return 20 + math.min(40, 100 * other.income / (me.income + 1))
  end),
  motives.other_wars("its wars", function(me, other) return -60 * assess.pressure(other) / assess.might(me) end),
  motives.plain("we mean to fight it", function(me, other) return me.memory.target == other and -30 end),
})

---@param me Land
---@param offer Offer Of submission.
function vassalage.answer(me, offer) motives.answer(me, offer, use.vassals and TAKE, offer) end

local function seek_shelter(me)
  local menace, fear = assess.menace(me)
  local protectors, choices = {}, {}
  for _, other in ipairs(fear >= 2 and me.neighbours or {}) do
    if other ~= menace and other.score > me.score and not other.overlord and assess.edge(other, menace) > -1 then
      protectors[#protectors + 1] = other
    end
  end
  for at, other in ipairs(decisions.submit:widen(me, protectors)) do
    choices[at] = SUBMIT:weigh(me, other, menace)
  end
  local function objection(other) return select(2, me:can("offer", other, "submission")) end
  local best = motives.best_allowed(me, "looks for a protector", choices, objection)
  if best then me:offer(best.other, "submission", nil, best:commit()) end
end

---@param me Land
function vassalage.turn(me)
  local overlord = me.overlord
  if not overlord then
    if use.vassals then seek_shelter(me) end
  elseif use.revolt and me:can("revolt", overlord) then
    local agreed, reason = REVOLT:decide(me, overlord)
    if agreed then me:revolt(overlord, reason) end
  end
end

return vassalage
