-- A parade makes an army seem larger to those who cannot count it. No spy or battle is deceived.

local in_gold = require("toolkit.income").in_gold
local settings = require "settings"

mod.event("parade_held", {
  text = "{land} marches the same regiments past the foreign envoys again and again.", secret = true, importance = 5,
})

local function price(me) return math.max(1, math.floor(settings.parade_price * me.income)) end

--- From 0 to 1: how likely the show is to change what the other land makes of the odds.
local function sway(me, other)
  local odds = me.army / math.max(1, other.army)
  return (odds > 0.4 and odds < 2.5) and math.min(1, settings.parade_show / 50) or 0
end

--- For and against, each in turns of our income.
local function reasons(me)
  local demanding, threatened = 0, 0
  for _, demand in ipairs(me.sent_ultimatums) do demanding = math.max(demanding, sway(me, demand.other)) end
  for _, demand in ipairs(me.ultimatums) do threatened = math.max(threatened, sway(me, demand.land)) end
  -- A scenario gives the target by its id.
  local target = me.memory.target and world.land(me.memory.target)
  return {
    ["our demand may be met"] = 3 * demanding,
    ["it may back down"] = 3 * threatened,
    ["we mean to threaten a land"] = target and me:relation(target) ~= "war" and 1.5 * sway(me, target),
    ["the price"] = -price(me) / math.max(1, me.income),
  }
end

mod.order("parade", {
  description = "Make the army seem larger for a time, under fog",

  allowed = function(me)
    if world.rules.fog == 0 then return false, "with no fog, everyone can count its troops" end
    if me.modifier_ends.parade then return false, "its last parade is still talked of" end
    return me.gold >= price(me), ("that needs %d gold"):format(price(me))
  end,

  act = function(me)
    local show = { apparent_army = math.floor(settings.parade_show) }
    world.edit { land = me, gold = me.gold - price(me) }
    world.modify { land = me, label = "parade", turns = settings.parade_turns, modifiers = show }
    mod.emit("parade_held", { land = me })
  end,

  candidates = function(me)
    local has_an_audience = me.memory.target or me.ultimatums[1] or me.sent_ultimatums[1]
    return world.rules.fog > 0 and has_an_audience and { {} } or {}
  end,

  worth = function(me) return in_gold(me, reasons(me), "considers a parade") end,
})
