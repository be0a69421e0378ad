-- The members vote on whoever begins a war. Sanctions cost it income, and all trade with them.

local goods = require "toolkit.goods"
local in_gold = require("toolkit.income").in_gold
local members = require "members"
local settings = require "settings"

local LABEL = "sanctions of the League"
-- The grounds on which a war is no aggression.
local EXCUSED = { join_war = true, coalition = true, revolt = true, edit = true }

mod.event("sanctions_imposed", {
  text = "Sanctions cost {land} {percent}% of its income, for its attack on {other}.",
  fields = { percent = "integer", war = "integer" }, importance = 2,
})

local function is_sanctioned(land) return land.modifier_ends[LABEL] ~= nil end

local function bar(land, other)
  local is_barred = land.fields.league and is_sanctioned(other) or other.fields.league and is_sanctioned(land)
  return is_barred and "the League's sanctions forbid it" or nil
end

goods.bar(bar)
for _, order in ipairs { "offer", "accept" } do
  mod.forbid(order, function(me, other, kind) return (kind == "deal" or kind == "trade") and bar(me, other) end)
end

--- For and against, each in turns of our income.
local function reasons(me, aggressor, victim)
  return {
    ["we may be next"] = victim.fields.league and 1 or 0.5,
    ["we are the victim"] = me == victim and 10,
    ["our opinion of the aggressor"] = -me:opinion(aggressor) / 25,
    ["our opinion of the victim"] = me ~= victim and me:opinion(victim) / 50,
    ["we are bound to the aggressor"] = ({ alliance = -5, pact = -1 })[me:relation(aggressor)],
    ["we fight the victim too"] = me ~= victim and me:relation(victim) == "war" and -10,
    ["the trade that we lose"] = -settings.sanction_cost * settings.sanction_turns / 100,
  }
end

local function impose(aggressor, about)
  if aggressor.fields.league then members.set(aggressor, false, "league_expelled") end
  local turns, harm = settings.sanction_turns, math.floor(settings.sanction_harm * members.share() + 0.5)
  world.modify { land = aggressor, label = LABEL, turns = turns, modifiers = { income = -math.min(100, harm) } }
  for _, member in ipairs(members.all()) do
    local cost = { income = -math.floor(settings.sanction_cost) }
    world.modify { land = member, label = "trade lost by sanctions", turns = turns, modifiers = cost }
  end
  mod.emit("sanctions_imposed", { land = aggressor, other = about.victim, percent = harm, war = about.war_number })
end

mod.decision("league_sanctions", {
  description = "The League's vote on a land that has begun a war",
  text = "Shall the League impose sanctions on {other}, for its attack on {victim}?",
  turns = settings.vote_turns,
  default = "no",
  options = {
    {
      id = "yes",
      worth = function(me, about)
        return in_gold(me, reasons(me, about.other, about.victim), "considers sanctions on", about.other)
      end,
    },
    { id = "no" },
  },
  resolve = function(option, _, about)
    if option == "yes" and about.other.alive then impose(about.other, about) end
  end,
})

mod.on("war_declared", function(event)
  local aggressor, victim, voters = event.land, event.other, {}
  if EXCUSED[event.kind or ""] then return end
  for _, member in ipairs(members.all()) do
    if member ~= aggressor then voters[#voters + 1] = member end
  end
  local about = { other = aggressor, victim = victim, war_number = event.war, cause = event.id }
  world.ask(voters, "league_sanctions", about)
end)
