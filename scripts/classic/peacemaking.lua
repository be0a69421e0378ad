-- What a land does when `agree_peace` comes up: take the enemy's terms, or name its own.

local difficulties = require "difficulties"
local judgement = require "judgement"
local lands = require "toolkit.lands"
local bargain = require "toolkit.bargain"
local peace = require "toolkit.peace"
local price = require "toolkit.price"

local world = world

local plays = world.ai("classic").plays

local peacemaking = {}

local function peace_among(offers, party, enemy)
  for _, offer in ipairs(offers) do
    if offer.kind == "peace" and offer[party] == enemy then return offer end
  end
end

--- The enemy's offer of peace, if one stands.
function peacemaking.offer_from(me, enemy)
  return lands.is_among(enemy, me.offerers) and peace_among(me.offers, "land", enemy)
end

local function answerable(me, enemy)
  local offer = peacemaking.offer_from(me, enemy)
  return offer and me:can("accept", enemy, "peace") and offer
end

local function own_terms(me, enemy) return peace.terms(me, enemy) or nil end

--- By name, since the line that tells of a peace has two subjects.
local function motive(me, enemy, terms)
  local gain = price.of_terms(me, enemy, terms) or 0
  if gain > 0 then return me.name .. " has won enough" end
  if gain < 0 then return me.name .. " is losing" end
  return me.name .. (judgement.is_afraid(me, enemy) and " is outmatched" or " is weary of the war")
end

local function has_asked_within(turns, me, enemy)
  local sent = peace_among(me.sent_offers, "other", enemy)
  return sent and world.turn < sent.turn + turns
end

--- Whether it holds back its attacks, since taking a province would void the offer that it has just made.
function peacemaking.awaits_answer(me, enemy) return has_asked_within(difficulties.level.army.ceasefire, me, enemy) end

--- Gives true, or false and why not.
function peacemaking.may_treat(me, enemy)
  -- A peace with another land may have ended this war earlier in the turn.
  if me:relation(enemy) ~= "war" then return false, "that war is over" end
  local plan = me.memory
  if plan.motive == "conquer" and plan.target == enemy and not judgement.is_afraid(me, enemy) then
    return false, "set on conquest"
  end
  if judgement.awaits_battle(me, enemy) then return false, "no battle has been fought yet" end
  if answerable(me, enemy) then return true end
  local may_ask = not has_asked_within(difficulties.level.every.new_terms, me, enemy)
  -- Terms are dear to work out, so only `why` has them tried beforehand.
  local is_left_to_the_order = not me.traced
  return may_ask and (is_left_to_the_order or me:can("offer", enemy, "peace", own_terms(me, enemy))),
    "it has been asked already"
end

--- Answer as a land that wants peace.
local function answer(me, offer)
  local reason = motive(me, offer.land, offer)
  bargain.answer_peace(me, offer, difficulties.level.prices.concession * me.income, reason)
end

function peacemaking.treat(me, enemy)
  local offer = answerable(me, enemy)
  if offer then return answer(me, offer) end
  local terms = own_terms(me, enemy)
  return me:offer(enemy, "peace", terms, motive(me, enemy, terms))
end

--- An offer of peace waits for the dice, unless it answers ours, is generous, is absurd, or is about to lapse.
function peacemaking.review(me, offer)
  local is_new = offer.id > (me.memory.last_peace_seen or 0)
  if is_new then me.memory.last_peace_seen = offer.id elseif world.turn < offer.deadline then return end
  if is_new and offer.is_counter then return answer(me, offer) end
  -- Another classic land asks just what the war has earned, which is dear to work out again.
  if not plays(offer.land) then
    local reluctance = difficulties.level.prices.peace * math.max(1, me.income)
    local surplus, _, veto = peace.weigh(me, offer.land, offer)
    if veto or surplus > reluctance then return bargain.answer_peace(me, offer, -reluctance) end
  end
  if world.turn == offer.deadline then me:refuse(offer.land, "peace", nil, "it means to fight on") end
end

return peacemaking
