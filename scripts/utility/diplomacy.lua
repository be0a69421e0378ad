-- Answers, offers and wars. Each is scored by its motives (motives.lua), and needs more than a floor.

local choose = require "toolkit.choose"
local motives = require "motives"
local settings = require "settings"

-- An ally is left once an alliance with it would score this much below the floor.
local LOYALTY = 150
local OFFER_INTERVAL = 3

local diplomacy = {}

local count = {}
for _, name in ipairs {
  "declare war", "offer peace", "offer pact", "offer alliance", "call an ally", "end an alliance",
  "accept peace", "accept pact", "accept alliance", "accept join_war", "refuse", "comply", "defy",
} do
  count[name] = mod.counter("diplomacy", name)
end

local function label(option) return ("%s: %s"):format(option.deed, option.other.name) end

local function weighed(me, deed, reasons, other, weights, letter)
  local score, terms = choose.weigh(me, reasons, other, weights, letter)
  return { deed = deed, other = other, score = score, terms = terms, label = label }
end

local function answer_offer(me, weights, offer)
  local reasons, other = motives[offer.kind], offer.land
  if not me:can("accept", other, offer.kind) then return end
  local option = reasons and weighed(me, "accept " .. offer.kind, reasons, other, weights, offer)
  if option and choose.one(me, "weighs an offer", { option }) then
    count[option.deed]()
    me:accept(other, offer.kind, nil, choose.chief(me, reasons, other, weights, offer))
  else
    count.refuse()
    me:refuse(other, offer.kind)
  end
end

local function answer_ultimatum(me, weights, demand)
  local option = weighed(me, "comply", motives.comply, demand.land, weights, demand)
  if choose.one(me, "weighs an ultimatum", { option }) and me:can("comply", demand.land) then
    count.comply()
    me:comply(demand.land, choose.chief(me, motives.comply, demand.land, weights, demand))
  else
    count.defy()
    me:refuse(demand.land, "ultimatum")
  end
end

local function call_allies(me)
  for _, ally in ipairs(me.allies) do
    for _, enemy in ipairs(me.enemies) do
      if ally:relation(enemy) == "neutral" and me:can("offer", ally, "join_war", { enemy = enemy }) then
        count["call an ally"]()
        me:offer(ally, "join_war", { enemy = enemy })
      end
    end
  end
end

local function leave_allies(me, weights)
  for _, ally in ipairs(me.allies) do
    if choose.weigh(me, motives.alliance, ally, weights) < -LOYALTY then
      count["end an alliance"]()
      me:end_alliance(ally, "the alliance no longer serves it")
    end
  end
end

local function consider_war(me, weights)
  local options = {}
  for _, other in ipairs(me.neighbours) do
    if me:relation(other) == "neutral" then options[#options + 1] = weighed(me, "declare war", motives.war, other, weights) end
  end
  local best = choose.one(me, "weighs a war", options, settings.war_floor)
  if best then
    count["declare war"]()
    me:declare_war(best.other, choose.chief(me, motives.war, best.other, weights))
  end
end

local function consider_offers(me, weights)
  local options = {}
  local function consider(kind, other)
    local option = weighed(me, "offer " .. kind, motives[kind], other, weights)
    if option.score > 0 and not me:can("offer", other, kind) then option.veto = "too soon after the last offer" end
    option.kind, options[#options + 1] = kind, option
  end
  for _, enemy in ipairs(me.enemies) do consider("peace", enemy) end
  for _, other in ipairs(me.neighbours) do
    local relation = me:relation(other)
    if relation == "neutral" then consider("pact", other) end
    if relation == "neutral" or relation == "pact" then consider("alliance", other) end
  end
  local best = choose.one(me, "weighs an offer of its own", options)
  if best then
    count[best.deed]()
    me:offer(best.other, best.kind, nil, choose.chief(me, motives[best.kind], best.other, weights))
  end
end

function diplomacy.turn(me, weights)
  for _, offer in ipairs(me.offers) do answer_offer(me, weights, offer) end
  for _, demand in ipairs(me.ultimatums) do
    -- On the last turn: things may yet change, and an answer can be given only once.
    if demand.deadline == world.turn and me:can("refuse", demand.land, "ultimatum") then
      answer_ultimatum(me, weights, demand)
    end
  end
  if #me.enemies > 0 then me.memory.last_war = world.turn end
  call_allies(me)
  leave_allies(me, weights)
  consider_war(me, weights)
  if world.turn % OFFER_INTERVAL == 0 then consider_offers(me, weights) end
end

return diplomacy
