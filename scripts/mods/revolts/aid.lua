-- Aid to a neighbour's rebels. No AI knows of it: each gives the order by its `worth`.

local in_gold = require("toolkit.income").in_gold
local is_neighbour = require("toolkit.lands").is_neighbour
local settings = require "settings"

mod.event("rebels_aided", {
  text = "{land} sends arms and {gold} gold to {other}, against {enemy}.",
  fields = { enemy = "land", gold = "integer" }, importance = 3, description = "A neighbour backs a rising",
})

local function rising_of(rebels)
  for _, rising in ipairs(mod.storage.risings) do
    if rising.rebels == rebels and rebels:relation(rising.ruler) == "war" then return rising end
  end
end

local function is_beside(me, rising)
  if me == rising.rebels or me == rising.ruler then return false end
  return is_neighbour(me, rising.rebels) or is_neighbour(me, rising.ruler)
end

local function price(rebels) return math.max(1, math.floor(settings.aid_price * rebels.income)) end

local function label(me) return "arms from " .. me.name end

--- For and against, each in turns of our income.
local function reasons(me, rebels)
  local ruler = rising_of(rebels).ruler
  local relation = me:relation(ruler)
  return {
    ["their ruler overshadows us"] = math.max(0, math.min(2, ruler.score / math.max(1, me.score) - 1)),
    ["our opinion of their ruler"] = -me:opinion(ruler) / 25,
    ["their ruler's reputation"] = -ruler.reputation / 40,
    ["we fight their ruler too"] = relation == "war" and 3,
    ["we are bound to their ruler"] = relation == "alliance" and -10 or relation == "pact" and -2,
    ["their ruler will resent it"] = relation ~= "war" and -settings.aid_offence / 30,
    ["we need the gold for our own war"] = relation ~= "war" and me.enemies[1] and -2,
    ["the price"] = -price(rebels) / math.max(1, me.income),
  }
end

mod.order("aid_rebels", {
  description = "Send gold and arms to rebels nearby. Their ruler resents it",
  arguments = { { "other", "land" } },

  allowed = function(me, rebels)
    local rising = rising_of(rebels)
    if not rising then return false, rebels.name .. " is not in revolt" end
    if not is_beside(me, rising) then return false, "only a neighbour of either side can send aid" end
    if me:relation(rebels) == "war" then return false, "they are our enemies" end
    if rebels.modifier_ends[label(me)] then return false, "our last aid still serves them" end
    return me.gold >= price(rebels), ("that needs %d gold"):format(price(rebels))
  end,

  act = function(me, rebels)
    local rising, gold = rising_of(rebels), price(rebels)
    me:gift(rebels, gold, "to aid their rising")
    local arms = { defence = math.floor(settings.aid_defence) }
    world.modify { land = rebels, label = label(me), turns = settings.aid_turns, modifiers = arms }
    local offence = math.floor(settings.aid_offence)
    world.remember { land = rising.ruler, other = me, label = "aided_my_rebels", value = -offence }
    mod.emit("rebels_aided", { land = me, other = rebels, enemy = rising.ruler, gold = gold, cause = rising.cause })
  end,

  candidates = function(me)
    local found = {}
    for _, rising in ipairs(mod.storage.risings) do
      if is_beside(me, rising) then found[#found + 1] = rising.rebels end
    end
    return found
  end,

  worth = function(me, rebels) return in_gold(me, reasons(me, rebels), "considers aid to", rebels) end,
})
