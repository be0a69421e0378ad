-- If sanctions do not end a war on a member, the members within reach vote on entering that same war.

local in_gold = require("toolkit.income").in_gold
local is_neighbour = require("toolkit.lands").is_neighbour
local members = require "members"
local settings = require "settings"

mod.event("league_intervened", {
  text = "The League goes to war with {other}, to defend {land}.", fields = { war = "integer" }, importance = 3,
})

-- Sanctions that are being given time to work, oldest first; and by war, who has voted to fight it.
mod.storage.waiting, mod.storage.willing = {}, {}

local function entry(land, war)
  return { land = land, joins = war, side = "defenders", reason = "the League has voted for war" }
end

local function troops(lands)
  local sum = 0
  for _, land in ipairs(lands) do sum = sum + land.army end
  return sum
end

--- For and against, each in turns of our income.
local function reasons(me, about)
  local odds = (troops(about.war.defenders) + troops(about.voters)) / math.max(1, troops(about.war.attackers))
  return {
    ["our word to the League"] = 3,
    ["the odds, if all of us fight"] = math.min(3, 6 * (odds - 1.25)),
    ["our opinion of the aggressor"] = -me:opinion(about.other) / 20,
    ["our opinion of the victim"] = me:opinion(about.victim) / 30,
    ["we have a war of our own"] = me.enemies[1] and -6,
    ["we are weary"] = -me.weariness / 15,
    ["the cost of a war"] = -3,
  }
end

mod.decision("league_war", {
  description = "The vote of the members within reach of an aggressor whom sanctions have not stopped",
  text = "Shall the League go to war with {other}, to defend {victim}?",
  turns = settings.vote_turns,
  default = "no",
  weight = function(me) return math.max(1, me.score) end,
  options = {
    {
      id = "yes",
      allowed = function(_, about) return about.war ~= nil, "the war is over" end,
      worth = function(me, about) return in_gold(me, reasons(me, about), "considers war with", about.other) end,
      act = function(me, about)
        local willing = about.war and mod.storage.willing[about.war.id]
        if willing then table.insert(willing, me) end
      end,
    },
    { id = "no" },
  },
  resolve = function(option, _, about)
    local war = about.war
    if not war then return end
    local willing = mod.storage.willing[war.id]
    mod.storage.willing[war.id] = nil
    if option == "no" then return end
    mod.emit("league_intervened", { land = about.victim, other = about.other, war = war.id })
    for _, member in ipairs(willing) do
      if world.can_edit(entry(member, war)) then world.edit(entry(member, war)) end
    end
  end,
})

mod.on("sanctions_imposed", function(event) table.insert(mod.storage.waiting, event) end)

mod.on("war_ended", function(event) mod.storage.willing[event.war] = nil end)

local function call_vote(sanctions)
  local aggressor, victim, voters = sanctions.land, sanctions.other, {}
  local war = aggressor:war(victim)
  if not (war and war.id == sanctions.war and victim.fields.league) then return end
  for _, member in ipairs(members.all()) do
    local is_near = is_neighbour(member, aggressor) or is_neighbour(member, victim)
    if is_near and member:relation(aggressor) == "neutral" and world.can_edit(entry(member, war)) then
      voters[#voters + 1] = member
    end
  end
  mod.storage.willing[war.id] = {}
  local about = { other = aggressor, victim = victim, war = war, voters = voters, cause = sanctions.id }
  world.ask(voters, "league_war", about)
end

mod.on("turn_end", function()
  local waiting = mod.storage.waiting
  while waiting[1] and waiting[1].turn + settings.patience <= world.turn do call_vote(table.remove(waiting, 1)) end
end)
