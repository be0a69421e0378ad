-- Answers, offers and wars. Each is scored by its motives (motives.lua), and needs more than a floor.

local choose = require "toolkit.choose"
local within_reach = require "toolkit.within_reach"
local decisions = require "decisions"
local judgement = require "judgement"
local motives = require "motives"
local settings = require "settings"

-- An ally is left once an alliance with it would score this much below the floor.
local LOYALTY = 150
-- It makes at most one offer in so many turns.
local OFFER_INTERVAL = 3
-- Offers of any other kind are a mod's own.
local ANSWERED = { peace = true, pact = true, alliance = true, join_war = true, submission = true }

local diplomacy = {}

local count = {}
for _, name in ipairs {
  "declare war", "offer peace", "offer pact", "offer alliance", "call an ally", "end an alliance",
  "accept peace", "accept pact", "accept alliance", "accept join_war", "accept submission", "refuse",
  "comply", "defy", "revolt",
} do
  count[name] = mod.counter("diplomacy", name)
end

local function label(option) return ("%s: %s"):format(option.deed, option.other.name) end

local function weighed(me, deed, reasons, other, weights, matter)
  local score, terms = choose.weigh(me, reasons, other, weights, matter)
  return { deed = deed, other = other, score = score, terms = terms, label = label }
end

--- Whether one deed toward one land scores above the floor.
local function is_worth_it(me, words, option, floor)
  local is_chosen = option.score > (floor or 0) and not option.veto
  if me.traced then choose.show(me, words, option, is_chosen, floor) end
  return is_chosen
end

--- Veto an option that the rules would refuse. Asking is slow, so only a promising one is asked about.
local function allowed(me, option, ...)
  if option.score > math.min(0, settings.war_floor) then option.veto = not me:can(...) and "the rules" or nil end
  return option
end

--- The longer common border wins a tie. If the lowest id did, every land would pick on the same one.
local function choose_a_land(me, question, options, floor)
  if #options > 1 and choose.best(options, floor) then
    local borders = judgement.common_borders(me)
    table.sort(options, function(a, b) return (borders[a.other] or 0) > (borders[b.other] or 0) end)
  end
  return choose.one(me, question, options, floor)
end

local function answer_offer(me, weights, offer)
  local kind, other, matter = offer.kind, offer.land, offer.enemy or offer
  local terms = offer.enemy and { enemy = offer.enemy }
  -- An earlier answer may have overtaken this offer.
  if not ANSWERED[kind] or not me:can("accept", other, kind, terms) then return end
  local option = weighed(me, "accept " .. kind, motives[kind], other, weights, matter)
  if is_worth_it(me, "weighs an offer from", option) then
    count[option.deed]()
    me:accept(other, kind, terms, choose.chief(me, motives[kind], other, weights, matter))
  else
    count.refuse()
    me:refuse(other, kind, terms)
  end
end

local function answer_ultimatum(me, weights, demand)
  local option = weighed(me, "comply", motives.comply, demand.land, weights, demand)
  if is_worth_it(me, "weighs an ultimatum from", option) and me:can("comply", demand.land) then
    count.comply()
    me:comply(demand.land, choose.chief(me, motives.comply, demand.land, weights, demand))
  else
    count.defy()
    me:refuse(demand.land, "ultimatum")
  end
end

local function call_allies(me, weights)
  for _, ally in ipairs(me.allies) do
    for _, enemy in ipairs(me.enemies) do
      if ally:relation(enemy) == "neutral" and me:can("offer", ally, "join_war", { enemy = enemy })
        and is_worth_it(me, "weighs a call on", weighed(me, "call", motives.call, ally, weights, enemy)) then
        count["call an ally"]()
        me:offer(ally, "join_war", { enemy = enemy })
      end
    end
  end
end

local function leave_allies(me, weights)
  for _, ally in ipairs(me.allies) do
    local option = ally.overlord ~= me and weighed(me, "stay allied", motives.alliance, ally, weights)
    if option and not is_worth_it(me, "weighs its alliance with", option, -LOYALTY) then
      count["end an alliance"]()
      me:end_alliance(ally, "the alliance no longer serves it")
    end
  end
end

local function consider_revolt(me, weights)
  local overlord = me.overlord
  local option = allowed(me, weighed(me, "revolt", motives.revolt, overlord, weights), "revolt", overlord)
  if is_worth_it(me, "weighs a revolt against", option, settings.war_floor) then
    count.revolt()
    me:revolt(overlord, choose.chief(me, motives.revolt, overlord, weights))
  end
end

local function consider_war(me, weights)
  local options = {}
  for _, other in ipairs(decisions.war:widen(me, me.neighbours, within_reach)) do
    if me:relation(other) == "neutral" then
      options[#options + 1] = allowed(me, weighed(me, "declare war", motives.war, other, weights), "declare_war", other)
    end
  end
  local best = choose_a_land(me, "weighs a war", options, settings.war_floor)
  if best then
    count["declare war"]()
    me:declare_war(best.other, choose.chief(me, motives.war, best.other, weights))
  end
end

local function consider_offers(me, weights)
  local options = {}
  local function consider(kind, other)
    local option = allowed(me, weighed(me, "offer " .. kind, motives[kind], other, weights), "offer", other, kind)
    option.kind, options[#options + 1] = kind, option
  end
  for _, enemy in ipairs(me.enemies) do consider("peace", enemy) end
  for _, other in ipairs(decisions.alliance:widen(me, decisions.pact:widen(me, me.neighbours))) do
    local relation = me:relation(other)
    if relation == "neutral" then consider("pact", other) end
    if relation == "neutral" or relation == "pact" then consider("alliance", other) end
  end
  local best = choose_a_land(me, "weighs an offer of its own", options)
  if best then
    count[best.deed]()
    me:offer(best.other, best.kind, nil, choose.chief(me, motives[best.kind], best.other, weights))
  end
end

function diplomacy.turn(me, weights)
  for _, offer in ipairs(me.offers) do
    judgement.forget()
    answer_offer(me, weights, offer)
  end
  for _, demand in ipairs(me.ultimatums) do
    -- On the last turn: things may yet change, and an answer can be given only once.
    if demand.deadline == world.turn and me:can("refuse", demand.land, "ultimatum") then
      judgement.forget()
      answer_ultimatum(me, weights, demand)
    end
  end
  judgement.forget()
  if #me.enemies > 0 then me.memory.last_war = world.turn end
  call_allies(me, weights)
  if me.overlord then
    consider_revolt(me, weights)
  else
    leave_allies(me, weights)
    consider_war(me, weights)
  end
  if world.turn % OFFER_INTERVAL == 0 then consider_offers(me, weights) end
end

return diplomacy
