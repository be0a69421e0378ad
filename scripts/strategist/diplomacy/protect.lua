-- Keeping others out of a rival's hands: guarantees for small neighbours, and gold for those who fight it.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local settings = require "settings"

-- A guarantee is kept until it scores this much below 0.
local HABIT = 40
-- A subsidy is this share of the treasury. A land would hardly notice less than so many turns of its income.
local SUBSIDY, NOTICED = 0.25, 2

local protect = {}

local GUARANTEE = motives.deed("guarantee", "guarantee", {
  motives.standing("the risk of war", function(_, _, weights) return -33 * weights.attack end),
  motives.balance("a rival would swallow it", function(me, ward)
    local rival, fear = assess.menace(ward, me)
    if not rival or me:relation(rival) == "alliance" then return 0 end
    -- A rival of about our own strength: a weaker one is no danger, and a far stronger one is not deterred.
    return 30 * math.min(fear, 2) * math.max(0, 1 - math.abs(assess.edge(me, rival)) / 1.5)
  end),
  motives.trust("our word", function(me, ward, weights)
    return lands.is_among(ward, me.guarantees) and 0.6 * settings.diplomacy.loyalty * weights.honour
  end),
  motives.plain("wards enough", function(me, ward)
    return -30 * (#me.guarantees - (lands.is_among(ward, me.guarantees) and 1 or 0))
  end),
  motives.plain("we mean to fight it", function(me, ward) return me.memory.target == ward and -200 end),
  motives.other_wars("our wars", function(me) return -50 * assess.burden(me) end),
  motives.opinion(0.4, -40, 20),
  motives.mood,
})

local SUBSIDISE = motives.deed("gift", "send gold to", {
  motives.standing("thrift", function() return -45 end),
  motives.plain("gold to spare", function(me) return math.min(25, 5 * me.gold / (me.income + 1)) end),
  motives.threat("it fights the land that we fear", function(_, _, _, fear) return 20 * math.min(fear, 1.5) end),
  motives.balance("it would fall without help", function(_, other) return 15 * assess.burden(other) end),
  motives.opinion(0.3, -40, 10),
}, motives.private)

local count_withdrawal = mod.counter("diplomacy", "withdraw the guarantee of")

---@param me Land
function protect.guarantee(me)
  if not settings.use.guarantees or me.overlord then return end
  for _, ward in ipairs(me.guarantees) do
    local choice = GUARANTEE:weigh(me, ward)
    if choice.score <= -HABIT and not ward.enemies[1] then
      choose.show(me, "withdraws its guarantee of", choice, false)
      count_withdrawal()
      me:end_guarantee(ward, "it is no longer worth a war")
    end
  end
  local choices, largest = {}, me.score * world.rules.guarantee_share / 100
  for _, other in ipairs(decisions.guarantee:widen(me, me.neighbours)) do
    if other.score <= largest and me:relation(other) ~= "alliance" and me:can("guarantee", other) then
      choices[#choices + 1] = GUARANTEE:weigh(me, other)
    end
  end
  local best = choose.one(me, "weighs a guarantee", choices)
  if best then me:guarantee(best.other, best:commit()) end
end

---@param me Land
function protect.subsidise(me)
  local gold = math.floor(SUBSIDY * me.gold)
  if not settings.use.gifts or gold == 0 then return end
  local choices, needy, menace, fear = {}, {}, assess.menace(me)
  for _, other in ipairs(menace and not me.enemies[1] and menace.enemies or {}) do
    needy[#needy + 1] = gold >= NOTICED * other.income and other or nil
  end
  for _, other in ipairs(decisions.gift:widen(me, needy)) do
    if other ~= me and other ~= me.memory.target then
      local fights_it = menace and other:relation(menace) == "war"
      choices[#choices + 1] = SUBSIDISE:weigh(me, other, fights_it and fear or 0)
    end
  end
  local best = choose.one(me, "weighs a subsidy", choices)
  if best then me:gift(best.other, gold, best:commit()) end
end

return protect
