-- Ultimatums received, and calls between allies. The tables answer every other offer.

local difficulties = require "difficulties"
local judgement = require "judgement"

local answers = {}

--- The chance grows with how far the issuer's army exceeds ours, and if we are losing another war.
local function chance_to_give_in(me, issuer)
  local give_in = difficulties.level().give_in
  local outmatched = math.max(0, issuer.army / math.max(1, me.army) - 1)
  local losing = judgement.is_losing_a_war(me) and give_in.losing or 0
  return math.min(give_in.most, outmatched * give_in.per_ratio + losing)
end

local function answer_ultimatum(me, ultimatum)
  local issuer = ultimatum.land
  local chance, roll = chance_to_give_in(me, issuer), me:roll("give in", issuer)
  me:note("weighs the ultimatum of", issuer, { chance = chance, rolled = roll })
  if roll < chance and me:comply(issuer, "it is outmatched") then return end
  me:refuse(issuer, "ultimatum", nil, "it will not be bullied")
end

local function answer_call(me, call)
  local afraid = call.enemy.army > (me.army + call.land.army) * difficulties.level().fear
  local chance, roll = difficulties.level().honour / (afraid and 2 or 1), me:roll("honour", call.land)
  me:note("weighs the call of", call.land, "against", call.enemy, { chance = chance, rolled = roll, afraid = afraid })
  if roll < chance then
    me:accept(call.land, "join_war", nil, "it honours its alliance")
  else
    me:refuse(call.land, "join_war", nil, afraid and "it fears the enemy" or "it has no stomach for the war")
  end
end

local function call_allies(me)
  for _, ally in ipairs(me.allies) do
    for _, enemy in ipairs(me.enemies) do
      local terms = { enemy = enemy }
      if ally:relation(enemy) == "neutral" and me:can("offer", ally, "join_war", terms) then
        me:offer(ally, "join_war", terms)
      end
    end
  end
end

function answers.turn(me)
  local ultimatums = me.ultimatums
  for at = 1, #ultimatums do
    local ultimatum = ultimatums[at]
    -- On the last turn: the situation may yet change, and an answer can be given only once.
    if ultimatum.deadline == world.turn then answer_ultimatum(me, ultimatum) end
  end
  if #me.allies == 0 then return end
  for _, ally in ipairs(me.allies) do
    if #ally.enemies > 0 then
      for _, offer in ipairs(me.offers) do
        if offer.land == ally and offer.kind == "join_war" then answer_call(me, offer) end
      end
    end
  end
  call_allies(me)
end

return answers
