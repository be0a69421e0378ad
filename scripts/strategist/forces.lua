-- The troops at hand in this turn. Each behaviour takes what it needs, and leaves the rest to the next.
-- Troops on the road are in no province, and so are out of play until they arrive.

local forecast = require "toolkit.forecast"
local terrain = require "toolkit.terrain"
local nearby = require "nearby"
local recruiting = require "recruiting"

-- A garrison with less than this share of what it needs cannot hold.
local HOPELESS = 0.4
-- For so many turns after it has begun a war, it takes risks to strike before the enemy has dug in.
local FIRST_BLOW = 8

local forces = {}

---@class Forces
---@field me Land
---@field stance Stance
---@field weights Temperament
---@field future Forecast
---@field hostile_marches March[] Those of its foes.
---@field under_attack Province[] Its own provinces for which those are bound.
---@field foes Land[] Its enemies; in peace, the land that it makes ready to fight.
---@field hostile table<Land, true> The same, as a set.
---@field posts Province[] Its own provinces, and those of allies in which it has troops.
---@field kept table<Province, integer> Troops that are spoken for.
---@field threats table<Province, Threat> What each province on the front must be ready for.
---@field must_strike boolean? Whether it has begun a war, and has yet to fight in it.
---@field besieged boolean? Whether a province will fall in a later turn, unless more troops are found.
---@field private levies table<Land, integer>
local Forces = {}

-- These fields are dear, and are worked out only when something first reads them.
local LAZY = {}

function Forces.__index(self, key)
  if not LAZY[key] then return Forces[key] end
  self[key] = LAZY[key](self)
  return self[key]
end

function LAZY.future(self) return forecast.new(self.me) end

function LAZY.hostile_marches(self)
  local found, marches, hostile = {}, world.marches, self.hostile
  for at = 1, #marches do
    local march = marches[at]
    if hostile[march.land] then found[#found + 1] = march end
  end
  return found
end

function LAZY.under_attack(self)
  local found, seen = {}, {}
  for _, march in ipairs(self.hostile_marches) do
    local goal = march.to
    if goal.owner == self.me and not seen[goal] then found[#found + 1], seen[goal] = goal, true end
  end
  return found
end

local function must_strike(me)
  local target = me.memory.strategy == "war" and me.memory.target
  return target and me:relation(target) == "war" and world.turn <= me.memory.since + FIRST_BLOW
    and not next(me:war(target).losses)
end

local function posts_of(me)
  local posts = me.provinces
  for _, ally in ipairs(me.enemies[1] and me.allies or {}) do
    for _, province in ipairs(ally.provinces) do
      if province.guests[me] then
        if posts == me.provinces then posts = table.move(posts, 1, #posts, 1, {}) end
        posts[#posts + 1] = province
      end
    end
  end
  return posts
end

---@param me Land
---@param stance Stance
---@param weights Temperament
---@param target Land? In peace, the land that it makes ready to fight.
---@return Forces
function forces.new(me, stance, weights, target)
  local hostile = {}
  local foes = #me.enemies == 0 and target and { target } or me.enemies
  for _, foe in ipairs(foes) do hostile[foe] = true end
  return setmetatable({
    me = me,
    stance = stance,
    weights = weights,
    foes = foes,
    hostile = hostile,
    posts = posts_of(me),
    must_strike = must_strike(me),
    kept = {},
    threats = {},
    levies = {},
  }, Forces)
end

--- The troops that a foe could raise in this turn.
---@param foe Land
---@return integer
function Forces:levy_of(foe)
  self.levies[foe] = self.levies[foe] or recruiting.affordable(foe, foe.gold)
  return self.levies[foe]
end

--- Its troops in a province, as its owner or as an ally's guest.
---@param province Province
---@return integer
function Forces:garrison(province)
  return province.owner == self.me and province.army or province.guests[self.me] or 0
end

--- Where its posts touch its foes.
---@return Province[] front
---@return Province[] facing
function Forces:front() return terrain.front(self.me, self.foes, self.posts) end

--- The troops that may leave a post. A garrison that might hold its part of the front stays on guard there.
--- One that cannot is of more use elsewhere, unless it is the capital's.
---@param own Province
---@param target Province? Where they would go. Nobody need guard against the army that they attack.
---@return integer
function Forces:spare(own, target)
  local army, threat, kept = self:garrison(own), self.threats[own], self.kept[own] or 0
  if threat then
    local guard = threat.total - (threat.from[target] or 0)
    local stands = HOPELESS * guard <= army and not (self.must_strike and threat.from[target])
    if guard > kept and (stands or own == self.me.capital) then kept = guard end
  end
  return army > kept and army - kept or 0
end

function Forces:keep(own, troops) self.kept[own] = (self.kept[own] or 0) + troops end

---@class Team
---@field target Province
---@field turns integer
---@field posts Province[] Its posts within that many turns, nearest first.
---@field distance table<Province, integer>
---@field standing integer The troops that they can spare.
---@field depot Province? The one of them in which new barracks would help.
---@field troops integer Standing troops and those recruits together.

--- All that could be in a province within so many turns.
---@param target Province
---@param turns integer
---@param alone boolean? Only the one province that can send the most.
---@return Team
function Forces:team(target, turns, alone)
  local me, posts, standing = self.me, {}, 0
  local reached, distance = nearby(me, target, turns)
  for at = 1, #reached do
    local own = reached[at]
    if own.owner == me or own.guests[me] then
      local spare = own ~= target and self:spare(own, target) or 0
      if not alone then
        posts[#posts + 1], standing = own, standing + spare
      elseif spare > standing or not posts[1] then
        posts[1], standing = own, spare
      end
    end
  end
  local depot, recruits = recruiting.pool(me, posts)
  return {
    target = target,
    turns = turns,
    posts = posts,
    distance = distance,
    standing = standing,
    depot = depot,
    troops = standing + recruits,
  }
end

--- The `attack` modifier that troops within so many turns of a target can count on: the worst of their provinces'.
---@param target Province
---@param turns integer
---@return integer
function Forces:bonus(target, turns)
  local me, reached, manned, any = self.me, nearby(self.me, target, turns), nil, nil
  for at = 2, #reached do
    local own = reached[at]
    if own.owner == me or own.guests[me] then
      local bonus = own.modifiers.attack
      if not any or bonus < any then any = bonus end
      if (not manned or bonus < manned) and self:garrison(own) > 0 then manned = bonus end
    end
  end
  return manned or any or 0
end

function Forces:march(from, to, troops, turns)
  local future = rawget(self, "future")
  if troops > 0 and self.me:march(from, to, troops) and future then
    future:expect(self.me, to, troops, world.turn + turns - 1, from.modifiers.attack)
  end
end

--- Send so many of a team, the nearest first, and recruit those that are lacking.
---@param team Team
---@param troops integer
---@param together boolean? Those who would be early wait, so that all arrive in one turn.
---@return Province[] senders
function Forces:send(team, troops, together)
  local target, shares, senders = team.target, {}, {}
  for at, own in ipairs(team.posts) do
    shares[at] = own ~= target and math.min(troops, self:spare(own, target)) or 0
    troops = troops - shares[at]
  end
  for at, own in ipairs(team.posts) do
    local share, turns = shares[at], team.distance[own]
    if troops > 0 and (own == team.depot or own.sovereign == self.me and own.buildings.barracks > 0) then
      local raised = recruiting.raise(self.me, own, troops)
      share, troops = share + raised, troops - raised
    end
    if own == target or together and turns < team.turns then
      self:keep(own, share)
    else
      self:march(own, target, share, turns)
    end
    senders[#senders + 1] = share > 0 and own or nil
  end
  return senders
end

return forces
