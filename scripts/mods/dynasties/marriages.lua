-- Royal marriages. No AI knows of them: each offers and answers one by its `worth`.

local add_motive = require("toolkit.motives").add
local in_gold = require("toolkit.income").in_gold
local rulers = require "rulers"
local settings = require "settings"
local succession = require "succession"

mod.event("great_wedding", {
  text = "The house of {ruler} of {land} marries into that of {other_ruler} of {other}.",
  fields = { ruler = "string", other_ruler = "string" }, importance = 1,
  description = "A marriage of a great house, which every chronicle tells",
})

--- Why a land can make no match, if it cannot.
local function hindrance(land)
  if land.fields.union then return land.name .. " has no royal house of its own" end
  return #succession.in_laws(land) >= settings.most_marriages and land.name .. " has nobody left to wed"
end

local function is_proud(land) return land.fields.ruler_trait == "proud" end

local function looks_down_on(land, other) return land.score > other.score * (is_proud(land) and 1 or 4) end

--- For and against a match, each in turns of our income.
local function reasons(me, other)
  return {
    ["the dowry"] = 1,
    ["our opinion of it"] = me:opinion(other) / 20,
    ["its reputation"] = other.reputation / 40,
    ["it is beneath us"] = looks_down_on(me, other) and -2,
    ["we may inherit it"] = not other.fields.heir and succession.can_inherit(me, other) and 3,
    ["it may inherit us"] = not me.fields.heir and succession.can_inherit(other, me) and (is_proud(me) and -3 or -0.5),
    ["we plan war on it"] = me.memory.target == other and -10,
    ["we have given our word"] = me:has_treaty(other, "marriage") and 5,
  }
end

mod.treaty("marriage", {
  description = "A royal marriage: a dowry, goodwill, and a claim to the other's crown",
  turns = settings.marriage_turns,
  modifiers = { income = 3 },

  allowed = function(land, other)
    local why_not = hindrance(land) or hindrance(other)
    return not why_not, why_not
  end,

  candidates = function(me)
    local courts = {}
    for _, other in ipairs(not hindrance(me) and me:nearest(10) or {}) do
      local is_open = not (me:has_treaty(other, "marriage") or hindrance(other) or looks_down_on(other, me))
      if is_open then courts[#courts + 1] = other end
    end
    return courts
  end,

  worth = function(me, other) return in_gold(me, reasons(me, other), "considers a match with", other) end,
})

mod.on("treaty_signed", function(event)
  if event.kind ~= "marriage" then return end
  for land, other in pairs { [event.land] = event.other, [event.other] = event.land } do
    world.remember { land = land, other = other, label = "royal_marriage", value = 20, turns = settings.marriage_turns }
  end
  local land, other = event.land, event.other
  if (rulers.is_great(land) or rulers.is_great(other)) and land.fields.ruler and other.fields.ruler then
    mod.emit("great_wedding", {
      land = land, other = other, ruler = land.fields.ruler, other_ruler = other.fields.ruler, cause = event.id,
    })
  end
end)

add_motive("war", "a royal marriage", -100, function(me, other) return me:has_treaty(other, "marriage") end)
