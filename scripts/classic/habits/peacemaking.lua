-- What a land does when `agree_peace` comes up: take the enemy's terms, or name its own.

local bargain = require "toolkit.bargain"
local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local lands = require "toolkit.lands"
local peace = require "toolkit.peace"
local wishes = require "modding.wishes"

-- The engine drafts the settlement that the war has earned.
local FAIR_TERMS = { share = 100 }

local world = world

local plays = world.ai("classic").plays

local peacemaking = {}

--- By name, since the line that tells of a peace has two subjects.
local function motive(me, enemy)
  local score = me:war_score(enemy)
  if score >= difficulties.level.decisive then return me.name .. " has won enough" end
  if score <= -difficulties.level.decisive then return me.name .. " is losing" end
  return me.name .. (judgement.is_afraid(me, enemy) and " is outmatched" or " is weary of the war")
end

local function has_asked_within(turns, me, enemy)
  for _, offer in ipairs(me.sent_offers) do
    if offer.kind == "peace" and offer.other == enemy then return world.turn < offer.turn + turns end
  end
  return false
end

--- Whether it holds back its attacks, since taking a province would void the offer that it has just made.
function peacemaking.awaits_answer(me, enemy) return has_asked_within(difficulties.level.army.ceasefire, me, enemy) end

--- Whether it may ask for peace: a side's leader speaks for the side, and another land only if it must get out.
local function may_ask(me, enemy)
  if not lands.is_among(enemy, peace.parties(me)) then return false, "it is for others to treat" end
  if has_asked_within(difficulties.level.every.new_terms, me, enemy) then return false, "it has been asked already" end
  if me.traced and not me:can("offer", enemy, "peace", FAIR_TERMS) then return false, "the rules allow no offer now" end
  return peace.leads(me, enemy) or peace.is_desperate(me, enemy) or wishes.urge("peace", me, enemy) ~= nil,
    "it stands by its side"
end

--- A great war is not given up at once, and nor is one that the stronger side has begun badly.
local function is_too_early(me, enemy)
  local war, level = me:war(enemy), difficulties.level
  if world.turn >= war.since + level.resolve then return false end
  local ours, theirs = peace.balance(me, enemy)
  if theirs > ours * level.fear then return false end
  return peace.is_great(war) or me:war_score(enemy) < 0 and ours > theirs * level.fear
end

--- Gives true, or false and why not.
function peacemaking.may_treat(me, enemy)
  -- A peace with another land may have ended this war earlier in the turn.
  if me:relation(enemy) ~= "war" then return false, "that war is over" end
  local offer = judgement.offer_from(me, enemy, "peace")
  if me.overlord and me.overlord:relation(enemy) == "war" and not offer then
    return false, "it is for others to treat"
  end
  if not wishes.urge("peace", me, enemy) then
    local plan = me.memory
    if plan.motive == "conquer" and plan.target == enemy and not judgement.is_afraid(me, enemy) then
      return false, "set on conquest"
    end
    if judgement.awaits_battle(me, enemy) then return false, "no battle has been fought yet" end
    if is_too_early(me, enemy) then return false, "the war has far to go" end
  end
  if offer then return true end
  return may_ask(me, enemy)
end

--- Answer as a land that wants peace.
local function answer(me, offer)
  local wish = difficulties.level.prices.concession * me.income
  return bargain.answer_peace(me, offer, wish, motive(me, offer.land))
end

function peacemaking.treat(me, enemy)
  local offer = judgement.offer_from(me, enemy, "peace")
  if offer then return answer(me, offer) end
  return me:offer(enemy, "peace", FAIR_TERMS, motive(me, enemy))
end

--- An offer of peace waits for the dice, unless it answers ours, is generous, is absurd, or is about to lapse.
function peacemaking.review(me, offer)
  local enemy = offer.land
  local objection = wishes.objection("peace", me, enemy, offer)
  if objection then return bargain.answer_peace(me, offer, -math.huge, objection) end
  if offer.is_counter or wishes.urge("peace", me, enemy, offer) then return answer(me, offer) end
  -- Another classic land asks just what the war has earned, which is dear to work out again.
  if not plays(enemy) then
    local reluctance = difficulties.level.prices.peace * math.max(1, me.income)
    local surplus, _, veto = peace.weigh(me, enemy, offer)
    if veto or surplus > reluctance then return bargain.answer_peace(me, offer, -reluctance) end
  end
  if world.turn == offer.deadline then me:refuse(enemy, "peace", nil, "it means to fight on") end
end

return peacemaking
