-- Playing the decisions, orders, treaties and buildings that mods add, by their `worth` in gold.

local bargain = require "bargain"
local choose = require "choose"
local goods = require "goods"
local market = require "market"
local research = require "research"
local worth = require "worth"

-- Treaties are offered once in so many turns, and those that stand are reviewed once in so many.
local OFFER_INTERVAL, REVIEW_INTERVAL = 4, 8
-- A land that has been asked is left in peace for this long, and as much longer each further time.
local PATIENCE = 20
-- A treaty is kept until it is worth less than this, so that one worth about nothing does not come and go.
local HABIT = -10

local mechanics = {}

local function label(option)
  local words = { option.verb }
  for at, argument in ipairs(option.arguments) do
    words[at + 1] = type(argument) == "table" and (argument.name or "some provinces") or tostring(argument)
  end
  return table.concat(words, " ")
end

--- `value` serves where the mod gave no `worth`.
local function valued(me, mechanic, verb, arguments, value)
  local term = { label = value and "its modifiers" or "its worth", place = mechanic.place }
  term.value = mechanic.worth and mechanic.worth(me, table.unpack(arguments)) or value or 0
  return { verb = verb, arguments = arguments, label = label, score = term.value, terms = { term } }
end

--- What is not allowed has no worth, and is listed only for `why`.
local function barred(me, verb, arguments, veto, other)
  if not me.traced then return nil end
  return { verb = verb, arguments = arguments, label = label, score = 0, veto = veto, other = other }
end

local function valued_treaty(me, treaty, verb, other)
  local option = valued(me, treaty, verb, { other })
  option.other = other
  return option
end

--- When a land last put each kind of treaty to each other land, and how often it has. Only it knows that.
local function approaches(me, kind)
  local all = me.memory.approaches or {}
  me.memory.approaches, all[kind] = all, all[kind] or {}
  return all[kind]
end

local function leave_in_peace(asked, other)
  asked[other] = { turn = world.turn, times = (asked[other] and asked[other].times or 0) + 1 }
end

local function verdict(score)
  return score > 0 and "it stands to gain" or score < 0 and "it stands to lose" or "it gains nothing"
end

local function answer(me, treaty)
  local kind = treaty.name
  for _, offer in ipairs(me.offers) do
    -- An earlier answer may have overtaken this offer.
    if offer.kind == kind and me:can("refuse", offer.land, kind) then
      local gain = treaty.worth and treaty.worth(me, offer.land)
      bargain.answer(me, offer, gain or -math.huge, verdict(gain or 0))
    end
  end
end

local function review(me, treaty, asked)
  for _, signed in ipairs(me.treaties) do
    if signed.kind == treaty.name then
      local other = signed.land == me and signed.other or signed.land
      local option = valued_treaty(me, treaty, ("keep %s with"):format(signed.kind), other)
      choose.show(me, "reviews its treaty with", option, option.score >= HABIT, HABIT)
      if option.score < HABIT then
        me:end_treaty(other, signed.kind, "it stands to lose")
        leave_in_peace(asked, other)
      elseif world.turn - signed.since >= PATIENCE then
        asked[other] = nil
      end
    end
  end
end

local function propose(me, treaty, asked)
  local kind, verb, options = treaty.name, ("offer %s to"):format(treaty.name), {}
  for _, sent in ipairs(me.sent_offers) do
    if sent.kind == kind then return end
  end
  for _, arguments in ipairs(treaty.candidates(me)) do
    local other = arguments[1]
    local last = asked[other]
    local veto = last and world.turn < last.turn + PATIENCE * last.times and "having asked lately"
      or select(2, me:can("offer", other, kind))
    options[#options + 1] = not veto and valued_treaty(me, treaty, verb, other)
      or barred(me, verb, arguments, veto, other)
  end
  local best = choose.one(me, "weighs an offer of " .. kind, options)
  if best and me:offer(best.other, kind, nil, "it stands to gain") then leave_in_peace(asked, best.other) end
end

local play = {}

function play.treaty(me, treaty)
  answer(me, treaty)
  if not treaty.worth or (world.turn - world.first_turn) % OFFER_INTERVAL ~= 0 then return end
  local asked = approaches(me, treaty.name)
  if (world.turn - world.first_turn) % REVIEW_INTERVAL == 0 then review(me, treaty, asked) end
  propose(me, treaty, asked)
end

function play.order(me, order)
  local name, options = order.name, {}
  for _, arguments in ipairs(order.worth and order.candidates(me) or {}) do
    local is_allowed, veto = me:can(name, table.unpack(arguments))
    options[#options + 1] = is_allowed and valued(me, order, name, arguments) or barred(me, name, arguments, veto)
  end
  local best = choose.one(me, "weighs the order " .. name, options)
  if best then me[name](me, table.unpack(best.arguments)) end
end

function play.building(me, building, reserve)
  local name, options = building.name, {}
  local terms, verb = world.buildings[name], ("build %s in"):format(name)
  local veto = not research.is_open(me, terms) and "a lack of technology"
    or me.gold - terms.cost < reserve and "its price"
  if veto then options[1] = barred(me, "build " .. name, {}, veto) end
  for _, arguments in ipairs(veto and {} or building.candidates(me)) do
    local province = arguments[1]
    if province.owner == me and province.sovereign == me and province.buildings[name] < terms.most then
      local value = not building.worth and worth.of_modifiers(me, terms.modifiers, province)
      local option, price = valued(me, building, verb, arguments, value), me:price(name, province)
      option.terms[2] = { label = "its price", value = -price }
      option.veto = me.gold - price < reserve and "its price" or goods.veto(me, name, province)
      options[#options + 1] = choose.summed(option)
    end
  end
  local best = choose.one(me, "weighs the building " .. name, options)
  if best then me:build(best.arguments[1], name) end
end

--- Even the best option may be worth less than nothing. The default wins a tie.
local function decide(me, decision)
  local options, other = {}, decision.about.other
  local is_a_land = type(other) == "table" and pcall(world.land, other)
  for _, choice in ipairs(decision.options) do
    local is_allowed, veto = me:can("decide", decision.decision, choice.id)
    local value = is_allowed and choice.worth(me) or 0
    local terms = is_allowed and { { label = "its worth", value = value, place = decision.place } } or nil
    local option = { id = choice.id, label = choice.label, score = value, terms = terms, veto = veto }
    option.other = is_a_land and other or nil
    table.insert(options, choice.id == decision.default and 1 or #options + 1, option)
  end
  local best = choose.best(options, -math.huge)
  choose.report(me, ('weighs the question "%s"'):format(decision.text), options, { best })
  return best and me:decide(decision.decision, best.id)
end

local function answer_decisions(me)
  local is_stuck = {}
  for _, decision in ipairs(me.decisions) do
    -- `decide` answers the oldest of a name, so one with no allowed option holds up the rest.
    is_stuck[decision.decision] = is_stuck[decision.decision] or not decide(me, decision)
  end
end

--- Answer decisions and the offers of mods' treaties, make the best use of each mechanic at most once, and sell goods.
---@param me Land
---@param reserve number? Gold that buildings must leave in the treasury. Default 0.
function mechanics.turn(me, reserve)
  if me.decisions[1] and not me.withheld.diplomacy then answer_decisions(me) end
  if goods.names[1] and me.capital then market.turn(me) end
  local all = world.mechanics
  if not all[1] then return end
  for _, mechanic in ipairs(all) do
    if me.capital then play[mechanic.kind](me, mechanic, reserve or 0) end
  end
end

return mechanics
