-- The strategist's dealings with other lands. Each decision is a sum of labelled motives (diplomacy/motives.lua).

local bargain = require "toolkit.bargain"
local answer_calls = require "diplomacy.answer_calls"
local answer_demands = require "diplomacy.answer_demands"
local choose_war = require "diplomacy.choose_war"
local contain = require "diplomacy.contain"
local decisions = require "decisions"
local intervene = require "diplomacy.intervene"
local make_peace = require "diplomacy.make_peace"
local plan = require "diplomacy.plan"
local protect = require "diplomacy.protect"
local sign_treaties = require "diplomacy.sign_treaties"
local take_sides = require "diplomacy.take_sides"
local vassalage = require "diplomacy.vassalage"

-- What can wait is left to a council, which meets once in so many turns and sizes up the other lands only once.
-- Each council weighs peace, and then takes the next of these agendas.
local COUNCIL_INTERVAL = 4
local AGENDAS = {
  { choose_war.turn, sign_treaties.seek_pact, contain.turn, protect.guarantee },
  { choose_war.turn, vassalage.turn, sign_treaties.tend_alliances, sign_treaties.seek_pact },
  { choose_war.turn, contain.turn, protect.subsidise, vassalage.turn },
}
local CYCLE = COUNCIL_INTERVAL * #AGENDAS

local ANSWERS = { pact = sign_treaties.answer, alliance = sign_treaties.answer, submission = vassalage.answer,
  join_war = answer_calls.answer }

local diplomacy = {}

local function answer_offers(me)
  for _, offer in ipairs(me.offers) do
    local answer = ANSWERS[offer.kind]
    -- Answering one may have overtaken the next.
    if answer and me:can("accept", offer.land, offer.kind, offer.enemy and { enemy = offer.enemy }) then
      answer(me, offer)
    end
  end
  bargain.answer_deals(me, decisions.deal)
end

---@param me Land
function diplomacy.turn(me)
  local memory = me.memory
  -- So that lands do not all hold their councils at once.
  memory.phase = memory.phase or math.floor(me:roll("phase") * CYCLE)
  local clock = (world.turn + memory.phase) % CYCLE
  local is_in_council = clock % COUNCIL_INTERVAL == 0

  if me.offers[1] then answer_offers(me) end
  plan.adopt(me)
  take_sides.turn(me)
  answer_demands.turn(me)
  if me.enemies[1] then
    answer_calls.call_allies(me, clock == 0)
    make_peace.turn(me, is_in_council)
  end
  if not me.provinces[1] then return end
  intervene.turn(me)
  if memory.target then plan.turn(me, choose_war.reweigh) end
  if not is_in_council then return end
  for _, business in ipairs(AGENDAS[clock // COUNCIL_INTERVAL + 1]) do business(me) end
end

return diplomacy
