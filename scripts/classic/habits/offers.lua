-- Offers that do not wait for the tables: those with terms, those about to lapse, submissions, and alliances of need.

local allies = require "habits.allies"
local bargain = require "toolkit.bargain"
local difficulties = require "modding.difficulties"
local peacemaking = require "habits.peacemaking"
local price = require "toolkit.price"
local wishes = require "modding.wishes"

local world = world

local plays = world.ai("classic").plays

local offers = {}

local RELUCTANCE = { pact = "it sees no need for a pact", alliance = "it sees no need for an alliance" }

--- What the offer is worth without its terms, and why. A treaty that the dice have not granted must be paid for.
local function bare_value(me, offer)
  local kind, sender = offer.kind, offer.land
  local objection = wishes.objection(kind, me, sender, offer)
  if objection then return -math.huge, objection end
  local wish = bargain.value(me, (wishes.points(kind, me, sender, offer)))
  if kind == "submission" then return wish + price.of_freedom(sender) end
  if kind == "deal" then return wish end
  if me.memory.target == sender then return -math.huge, "it has other plans" end
  return wish - difficulties.level.prices[kind] * math.max(1, me.income), RELUCTANCE[kind]
end

local function review_treaty(me, offer)
  local kind, sender = offer.kind, offer.land
  local reason = wishes.urge(kind, me, sender, offer)
    or kind == "alliance" and world.turn == offer.turn + 1 and allies.welcome(me, offer)
  if reason then return me:accept(sender, kind, nil, reason) end
  -- It names its price at the last. Another classic land would pay none, so that one's offer just runs out.
  if offer.deadline == world.turn and not plays(sender) then bargain.answer(me, offer, bare_value(me, offer)) end
end

--- A vassal costs nothing, so its offer waits for no roll: only for an audience, or for its last turn.
local function review_submission(me, offer)
  if world.turn % difficulties.level.every.audience ~= 0 and world.turn < offer.deadline then return end
  local objection = wishes.objection("submission", me, offer.land, offer)
  if objection then return me:refuse(offer.land, "submission", nil, objection) end
  me:accept(offer.land, "submission")
end

local function review(me, offer)
  local kind = offer.kind
  if kind == "peace" then
    peacemaking.review(me, offer)
  elseif RELUCTANCE[kind] and not price.has_terms(offer) then
    review_treaty(me, offer)
  elseif RELUCTANCE[kind] or kind == "deal" or kind == "submission" and price.has_terms(offer) then
    bargain.answer(me, offer, bare_value(me, offer))
  elseif kind == "submission" then
    review_submission(me, offer)
  end
end

local function stands(me, offer)
  for _, standing in ipairs(me.offers) do
    if standing.id == offer.id then return true end
  end
  return false
end

--- It looks at an offer when that is new, and again in its last turn.
---@param me Land
function offers.answer(me)
  local turn = world.turn
  for _, offer in ipairs(me.offers) do
    local is_due = turn <= offer.turn + 1 or turn == offer.deadline or offer.kind == "submission"
    -- One answer may overtake another offer.
    if is_due and stands(me, offer) then review(me, offer) end
  end
end

return offers
