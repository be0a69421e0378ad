-- Ultimatums received, calls to war, and terms of peace. The tables decide when to treat.

local difficulties = require "difficulties"
local judgement = require "judgement"
local lands = require "toolkit.lands"

local OFFER_TURNS = world.rules.offer_turns

local world = world

local answers = {}

local function chance_to_give_in(me, ultimatum)
  local give_in = difficulties.level.give_in
  local outmatched = math.max(0, ultimatum.land.army / math.max(1, me.army) - 1)
  local losing = judgement.is_losing_a_war(me) and give_in.losing or 0
  local chance = math.min(give_in.most, outmatched * give_in.per_ratio + losing)
  return ultimatum.kind == "submit" and chance * give_in.submit or chance
end

local function answer_ultimatum(me, ultimatum)
  local issuer = ultimatum.land
  local chance, roll = chance_to_give_in(me, ultimatum), me:roll("give in", issuer)
  me:note("weighs the ultimatum of", issuer, { chance = chance, rolled = roll })
  if roll < chance and me:comply(issuer, "it is outmatched") then return end
  me:refuse(issuer, "ultimatum", nil, "it will not be bullied")
end

local function answer_call(me, call)
  local level, caller, terms = difficulties.level, call.land, { enemy = call.enemy }
  -- Answering one call may have overtaken the next.
  if not me:can("accept", caller, "join_war", terms) then return end
  local afraid = call.enemy.army > (me.army + caller.army) * level.fear
  local chance, roll = level.honour * (afraid and level.honour_in_fear or 1), me:roll("honour", caller)
  if caller.overlord == me then chance = 1 end
  me:note("weighs the call of", caller, "against", call.enemy, { chance = chance, rolled = roll, afraid = afraid })
  if roll < chance then
    me:accept(caller, "join_war", terms, "it honours its alliance")
  else
    me:refuse(caller, "join_war", terms, afraid and "it fears the enemy" or "it has no stomach for the war")
  end
end

local function call_allies(me)
  for _, ally in ipairs(me.allies) do
    for _, enemy in ipairs(me.enemies) do
      if ally:relation(enemy) == "neutral" and me:can("offer", ally, "join_war", { enemy = enemy }) then
        me:offer(ally, "join_war", { enemy = enemy })
      end
    end
  end
end

--- A vassal costs nothing, so its offer waits for no roll: only for an audience, or for its last turn.
local function accept_submissions(me, is_audience)
  for _, offer in ipairs(me.offers) do
    if offer.kind == "submission" and (is_audience or offer.deadline == world.turn) then
      me:accept(offer.land, "submission")
    end
  end
end

--- Whether the enemy's offer of peace stands, on terms that the state of the war makes bearable.
function answers.can_bear_peace(me, enemy)
  if not (lands.is_among(enemy, me.offerers) and me:can("accept", enemy, "peace")) then return false end
  for _, offer in ipairs(me.offers) do
    if offer.land == enemy and offer.kind == "peace" then
      -- In the war score's own measure: percent of what the land is worth.
      local price = offer.vassal == me and difficulties.level.freedom or 0
      for _, province in ipairs(offer.provinces) do
        if province.owner == me then price = price + 100 / #me.provinces end
      end
      if offer.payer == me then price = price + offer.gold / math.max(1, me.income) end
      return price == 0 or price < 100 and price <= -me:war_score(enemy)
    end
  end
end

local function answer_ultimatums(me)
  for _, ultimatum in ipairs(me.ultimatums) do
    -- On the last turn: the situation may yet change, and an answer can be given only once.
    if ultimatum.deadline == world.turn then answer_ultimatum(me, ultimatum) end
  end
end

function answers.turn(me)
  if me.ultimatums[1] then answer_ultimatums(me) end
  local every = difficulties.level.every.audience
  if world.turn % every == 0 or OFFER_TURNS < every then accept_submissions(me, world.turn % every == 0) end
  if me.calls[1] then
    for _, call in ipairs(me.calls) do answer_call(me, call) end
  end
  if me.enemies[1] then call_allies(me) end
end

return answers
