-- Membership is a field, so a scenario can set it and `play` shows it. Two orders change it.

local in_gold = require("toolkit.income").in_gold
local settings = require "settings"

-- An AI thinks about its membership once in so many turns.
local INTERVAL = 5

mod.field("land", "league", { type = "boolean", default = false, description = "Whether it is in the League" })
mod.field("land", "league_changed", { type = "integer" })

mod.event("league_joined", { text = "{land} joins the League.", importance = 5 })
mod.event("league_left", { text = "{land} leaves the League.", importance = 3 })
mod.event("league_expelled", { text = "The League expels {land}.", importance = 2 })

local members = {}

---@return Land[]
function members.all()
  local found = {}
  for _, land in ipairs(world.living) do
    if land.fields.league then found[#found + 1] = land end
  end
  return found
end

--- The members' share of the world's score.
function members.share()
  local score = 0
  for _, member in ipairs(members.all()) do score = score + member.score end
  return score / math.max(1, world.total_score)
end

local function charge_dues(land)
  local dues = land.fields.league and { income = -math.floor(settings.dues) } or {}
  world.modify { land = land, label = "dues to the League", modifiers = dues }
end

function members.set(land, is_member, event)
  world.edit { land = land, fields = { league = is_member, league_changed = world.turn } }
  charge_dues(land)
  mod.emit(event, { land = land })
end

mod.on("game_start", function()
  for _, member in ipairs(members.all()) do charge_dues(member) end
end)

mod.on("land_founded", function(event)
  if event.land.alive then world.edit { land = event.land, fields = { league = false } } end
end)

--- For and against being a member, each in turns of our income.
local function reasons(me)
  local danger, temptation = 0, 0
  for _, neighbour in ipairs(me.neighbours) do
    if me:relation(neighbour) ~= "alliance" then
      danger = math.max(danger, math.min(3, neighbour.score / math.max(1, me.score) - 0.5))
      local is_prey = me.score > 2 * neighbour.score or me:opinion(neighbour) < -40
      if neighbour.fields.league and is_prey then temptation = temptation + 0.5 end
    end
  end
  return {
    ["a stronger neighbour"] = danger,
    ["the dues"] = -settings.dues * settings.notice / 100,
    ["we have designs on a member"] = -temptation,
    ["we plan war on a member"] = me.memory.target and world.land(me.memory.target).fields.league and -3,
  }
end

local function may_change(me, is_member)
  if me.fields.league == is_member then return false, is_member and "it is a member" or "it is not a member" end
  local earliest = (me.fields.league_changed or -math.huge) + settings.notice
  if world.turn < earliest then return false, ("it cannot change its mind until turn %d"):format(earliest) end
  return true
end

local function now_and_then(me) return (world.turn + #me.id) % INTERVAL == 0 and { {} } or {} end

mod.order("join_league", {
  description = "Join the League, which protects its members",
  allowed = function(me)
    for _, enemy in ipairs(me.enemies) do
      if enemy.fields.league then return false, "it is at war with a member" end
    end
    return may_change(me, true)
  end,
  act = function(me) members.set(me, true, "league_joined") end,
  candidates = now_and_then,
  worth = function(me) return in_gold(me, reasons(me), "considers joining the League") end,
})

mod.order("leave_league", {
  description = "Leave the League",
  allowed = function(me) return may_change(me, false) end,
  act = function(me) members.set(me, false, "league_left") end,
  candidates = now_and_then,
  -- Less a turn of income, so that a land on the edge does not come and go.
  worth = function(me) return -in_gold(me, reasons(me), "considers staying in the League") - me.income end,
})

return members
