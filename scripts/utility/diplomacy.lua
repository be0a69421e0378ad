-- A turn of diplomacy, and its own offers. Each deed is scored by motives.lua, and needs more than a floor.

local called = require "toolkit.called"
local peace = require "toolkit.peace"
local answers = require "answers"
local decisions = require "decisions"
local judgement = require "judgement"
local reasons = require "reasons"
local settings = require "settings"
local wars = require "wars"
local weighing = require "weighing"

-- An ally is left once an alliance with it would score this much below the floor.
local LOYALTY = 150
-- It makes at most one offer in so many turns.
local OFFER_INTERVAL = 3
-- A land that has been asked is left in peace for this long, and as much longer each further time.
local PATIENCE = 25
-- And each offer that has come to nothing puts off the next, to any land, by this much.
local DISCOURAGEMENT = 4

local allowed, count, is_worth_it = weighing.allowed, weighing.count, weighing.is_worth_it

local diplomacy = {}

local function call_on(me, weights, helpers)
  for _, helper in ipairs(helpers) do
    for _, enemy in ipairs(me.enemies) do
      if helper:relation(enemy) == "neutral" and not (called.already(me, helper, enemy))
        and me:can("offer", helper, "join_war", { enemy = enemy })
        and is_worth_it(me, "weighs a call on", weighing.option(me, "call", "call", helper, weights, enemy)) then
        count["call an ally"]()
        me:offer(helper, "join_war", { enemy = enemy })
        called.note(me, helper, enemy)
      end
    end
  end
end

local function leave_allies(me, weights)
  for _, ally in ipairs(me.allies) do
    local option = ally.overlord ~= me and weighing.option(me, "stay allied", "alliance", ally, weights)
    if option and not is_worth_it(me, "weighs its alliance with", option, -LOYALTY) then
      count["end an alliance"]()
      me:end_alliance(ally, reasons.why_not(me, "alliance", ally, weights))
    end
  end
end

local function consider_revolt(me, weights)
  local overlord = me.overlord
  local option = allowed(me, weighing.option(me, "revolt", "revolt", overlord, weights), "revolt", overlord)
  if is_worth_it(me, "weighs a revolt against", option, settings.war_floor) then
    count.revolt()
    me:revolt(overlord, reasons.why(me, "revolt", overlord, weights))
  end
end

--- When it last asked each land for a treaty, and how often it has since they last had one.
local function asked_by(me)
  me.memory.asked = me.memory.asked or {}
  return me.memory.asked
end

local function is_offering_peace(me, enemy)
  for _, offer in ipairs(me.sent_offers) do
    if offer.other == enemy and offer.kind == "peace" then return true end
  end
  return false
end

local function consider_offers(me, weights)
  local options, asked = {}, asked_by(me) or {}
  local rebuffs, latest = 0, 0
  for other, last in pairs(asked) do
    if not other.alive or (me:relation_since(other) or -1) >= last.turn then
      asked[other] = nil
    else
      rebuffs, latest = rebuffs + last.times, math.max(latest, last.turn)
    end
  end
  local function consider(kind, other)
    local option, last = weighing.option(me, "offer " .. kind, kind, other, weights), asked[other]
    local next_time = math.max(latest + DISCOURAGEMENT * rebuffs, last and last.turn + PATIENCE * last.times or 0)
    if kind ~= "peace" and world.turn < next_time then
      option.veto = "having asked lately"
    elseif kind == "peace" and judgement.haggles() and is_offering_peace(me, other) then
      option.veto = "its offer stands"
    else
      allowed(me, option, "offer", other, kind)
    end
    option.kind, options[#options + 1] = kind, option
  end
  for _, enemy in ipairs(me.enemies) do consider("peace", enemy) end
  for _, other in ipairs(decisions.alliance:widen(me, decisions.pact:widen(me, me.neighbours))) do
    local relation = me:relation(other)
    if relation == "neutral" then consider("pact", other) end
    if relation == "neutral" or relation == "pact" then consider("alliance", other) end
  end
  local best = weighing.choose_a_land(me, "weighs an offer of its own", options)
  if not best then return end
  local other = best.other
  count[best.deed]()
  local terms = best.kind == "peace" and judgement.haggles() and peace.terms(me, other) or nil
  -- It offers nothing that it would refuse to give.
  if terms and select(3, peace.weigh(me, other, terms)) then terms = nil end
  me:offer(other, best.kind, terms, reasons.why(me, best.kind, other, weights))
  if best.kind ~= "peace" then
    asked[other] = { turn = world.turn, times = (asked[other] and asked[other].times or 0) + 1 }
  end
end

function diplomacy.turn(me, weights)
  answers.turn(me, weights)
  judgement.forget()
  me.memory.prey = nil
  if not me.capital then return end
  if me.enemies[1] then
    me.memory.last_war = world.turn
    call_on(me, weights, me.allies)
    call_on(me, weights, me.guarantors)
  end
  if me.overlord then
    consider_revolt(me, weights)
  else
    leave_allies(me, weights)
    wars.take_sides(me, weights)
    wars.consider(me, weights)
  end
  if world.turn % OFFER_INTERVAL == 0 then consider_offers(me, weights) end
end

return diplomacy
