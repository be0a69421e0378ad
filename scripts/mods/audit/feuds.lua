-- The latest war of each pair of lands, and what has happened in it. Several checks read this.

local checking = require "checking"
local measure = require "measure"
local treaties = require "treaties"

---@class Feud
---@field land Land Who declared it.
---@field other Land
---@field since integer
---@field kind string? Of its `war_declared`; "inherited" if it was being fought when the audit began.
---@field battle integer? The turn of the latest battle between the two.
---@field taken table<Land, integer> The worth of the provinces that each took from the other.
---@field advanced table<Land, integer> The turn in which each last took one.
---@field ended integer? The turn of the peace, or of the fall.
---@field truce_ends integer?
---@field peace Event? The `peace_made` that ended it.
---@field transfers Transfer[]? What that passed between any lands, or the peace that it followed from.

local storage = mod.storage
storage.feuds, storage.latest_peace = {}, {}

local feuds = {}

local UNCHOSEN = { join_war = true, edit = true, inherited = true }

local on_begin, on_turn, on_end, on_capture = {}, {}, {}, {}

--- `handler(feud, earlier)` is called when a land begins a war, but not when it joins one.
---@param handler fun(feud: Feud, earlier: Feud?)
function feuds.on_begin(handler) on_begin[#on_begin + 1] = handler end

--- `handler(feud)` is called at the end of each turn of such a war.
---@param handler fun(feud: Feud)
function feuds.every_turn(handler) on_turn[#on_turn + 1] = handler end

---@param handler fun(feud: Feud)
function feuds.on_end(handler) on_end[#on_end + 1] = handler end

--- Captures are many, so they have one handler for all the checks.
---@param handler fun(event: Event)
function feuds.on_capture(handler) on_capture[#on_capture + 1] = handler end

local function open(land, other, since, kind)
  local feud = { land = land, other = other, since = since, kind = kind, taken = {}, advanced = {} }
  checking.within(storage.feuds, land)[other], checking.within(storage.feuds, other)[land] = feud, feud
  return feud
end

local function latest(land, other) return storage.feuds[land] and storage.feuds[land][other] end

--- The war of these two, or else their last.
---@return Feud?
function feuds.between(land, other)
  local feud = latest(land, other)
  if feud or land:relation(other) ~= "war" then return feud end
  return open(land, other, land:relation_since(other), "inherited")
end

--- The wars of a land whose end has not yet been told, by the enemy. `treaties.on` comes before that.
---@return table<Land, Feud>
function feuds.of(land)
  local open_ones = {}
  for other, feud in pairs(storage.feuds[land] or {}) do open_ones[other] = not feud.ended and feud or nil end
  return open_ones
end

--- Whether `land` began this war, as opposed to joining it, or defending itself.
function feuds.is_begun_by(feud, land)
  return feud.land == land and not UNCHOSEN[feud.kind]
end

--- The worth that `land` has lost to `enemy`, less what it has taken.
function feuds.lost(feud, land, enemy) return (feud.taken[enemy] or 0) - (feud.taken[land] or 0) end

--- Whether the two have fought each other at all.
function feuds.has_fought(feud) return (feud.battle or next(feud.advanced)) ~= nil end

local function close(feud)
  feud.ended = world.turn
  for _, handler in ipairs(on_end) do handler(feud) end
end

mod.on("war_declared", function(event)
  local earlier = latest(event.land, event.other)
  local feud = open(event.land, event.other, event.turn, event.kind)
  if not feuds.is_begun_by(feud, event.land) then return end
  for _, handler in ipairs(on_begin) do handler(feud, earlier) end
end)

mod.on("war_widened", function(event) open(event.land, event.other, event.turn, "join_war") end)

mod.on("battle", function(event)
  local feud = event.other and feuds.between(event.land, event.other)
  if feud then feud.battle = event.turn end
end)

mod.on("province_captured", function(event)
  local taker = event.land
  local feud = taker and event.other and not event.kind and feuds.between(taker, event.other)
  if feud then
    feud.taken[taker], feud.advanced[taker] = (feud.taken[taker] or 0) + measure.worth(event.province), event.turn
  end
  for _, handler in ipairs(on_capture) do handler(event) end
end)

treaties.on(function(treaty, transfers)
  if treaty.type == "peace_made" then storage.latest_peace = { war = treaty.war, transfers = transfers } end
end)

mod.on("peace_made", function(event)
  local land, other = event.land, event.other
  local feud = latest(land, other) or open(land, other, event.turn - event.turns, "inherited")
  feud.peace, feud.truce_ends = event, land:relation_ends(other)
  feud.transfers = storage.latest_peace.war == event.war and storage.latest_peace.transfers or {}
  close(feud)
end)

mod.on("land_destroyed", function(event)
  for _, feud in pairs(feuds.of(event.land)) do close(feud) end
end)

checking.every(1, function(land)
  local enemies = land.enemies
  for at = 1, #enemies do
    local feud = feuds.between(land, enemies[at])
    if feuds.is_begun_by(feud, land) then
      for _, handler in ipairs(on_turn) do handler(feud) end
    end
  end
end)

return feuds
