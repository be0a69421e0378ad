-- Answers to ultimatums.

local threat = require "toolkit.threat"
local judgement = require "diplomacy.judgement"
local mind = require "diplomacy.mind"

-- It spends nothing in so many turns before it pays a demand.
local TURNS_HELD_BACK = 4

local motive = mind.motive

local answer_demands = {}

local COMPLY = mind.deed("comply", "give in to", {
  mind.love_of_peace,
  mind.against(mind.appetite),
  mind.against(mind.hostility),
  motive("the balance of forces", function(me, issuer)
    return judgement.lead(judgement.might(issuer), judgement.might_with_friends(me))
  end),
  motive("wars in hand", function(me) return 60 * #me.enemies end),
  motive("the price", function(me, _, _, demand) return -judgement.price_of_demand(me, demand) end),
  motive("to refuse would cost less", function(me, _, _, demand) return threat.weigh(me, demand) <= 0 and -300 end),
  motive("its bad name", function(_, issuer) return 2 * math.min(0, issuer.reputation) end),
  motive("it would buy no truce", function(_, _, _, demand) return demand.is_token and -150 end),
})

local count_defiance = mind.counter("defy")

local function weigh(me, demand)
  local choice = COMPLY:weigh(me, demand.land, demand)
  choice.veto = select(3, threat.weigh(me, demand)) or select(2, me:can("comply", demand.land))
  return choice
end

--- Whether it means soon to pay what an ultimatum demands, and so must not spend the gold.
---@param me Land
function answer_demands.means_to_pay(me)
  for _, demand in ipairs(me.ultimatums) do
    local choice = demand.gold and demand.deadline < world.turn + TURNS_HELD_BACK and weigh(me, demand)
    if choice and choice.score > 0 and not choice.veto then return true end
  end
  return false
end

local function answer(me, demand)
  local issuer, choice = demand.land, weigh(me, demand)
  if mind.is_worth_it(choice, "weighs an ultimatum from") then return me:comply(issuer, choice:commit()) end
  count_defiance()
  me:refuse(issuer, "ultimatum", nil, choice.veto or choice:objection())
end

---@param me Land
function answer_demands.turn(me)
  for _, demand in ipairs(me.ultimatums) do
    -- On the last turn: things may yet change, and an answer can be given only once.
    if demand.deadline == world.turn and me:can("refuse", demand.land, "ultimatum") then
      answer(me, demand)
      judgement.forget()
    end
  end
end

return answer_demands
