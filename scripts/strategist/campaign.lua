-- A turn of war, or of making ready for one: which behaviour has first call on the troops.

local search = require "toolkit.search"
local spending = require "toolkit.spending"
local strength = require "toolkit.strength"
local terrain = require "toolkit.terrain"
local attack = require "attack"
local decisions = require "decisions"
local defend = require "defend"
local mobilise = require "mobilise"
local rear = require "rear"
local recruiting = require "recruiting"

local RALLYING_POINTS = 2
-- After a turn with no attack, and with less than this share of the army coming up, it looks again when the front
-- stirs, or in so many turns.
local ON_THE_MOVE, LULL = 0.25, 3
-- Meanwhile it shifts its guards only if the pressure on them has grown by this factor.
local GATHERING = 1.15
-- A land of so many provinces brings up its recruits no more often than that, in larger columns.
local LARGE = 12
-- Before a war it raises this many times the foe's troops, as far as its income would keep them.
local ARMING_LEAD = 1.5

local campaign = {}

--- Where the best of the attacks that wait would set out.
local function rallying_points(forces, waiting)
  local points = {}
  for _, mission in ipairs(waiting) do
    if mission.kind == "attack" and #points < RALLYING_POINTS then
      local best = mission.army
      for _, own in ipairs(mission.team.posts) do
        if forces:garrison(own) > forces:garrison(best) then best = own end
      end
      points[#points + 1] = best
    end
  end
  return points
end

--- With no front of its own: where its friends face the enemy, or else the province from which a foe is nearest.
local function bridgeheads(forces)
  local me, found = forces.me, {}
  for _, ally in ipairs(me.enemies[1] and me.allies or {}) do
    local front = ally:relation(forces.foes[1]) == "war" and terrain.front(ally, forces.foes) or {}
    table.move(front, 1, #front, #found + 1, found)
  end
  local nearest, _, source = search.abroad(me, function(province) return forces.hostile[province.owner] end, 1)
  return nearest[1] and (found[1] and found or { source[nearest[1]] }) or {}
end

--- A measure of the troops that face it, which grows when they gather in one place.
local function pressure(facing)
  local sum = 0.0
  for _, province in ipairs(facing) do sum = sum + province.army * 1.0 * province.army end
  return math.sqrt(sum)
end

--- Whether the front has moved, or an enemy is on the march against it.
local function has_stirred(forces, lull, facing)
  if world.turn >= lull.since + LULL or lull.facing ~= #facing or lull.held ~= #forces.me.provinces then return true end
  return forces:under_attack()[1] ~= nil
end

local function hold_the_front(forces, front)
  defend.relieve(forces)
  defend.post_guards(forces, front)
  defend.close_gaps(forces, front)
end

local function take_the_offensive(forces, front, facing)
  local me = forces.me
  local made, waiting = attack.turn(forces, facing)
  rear.follow_through(forces, made)
  local points = front[1] and rallying_points(forces, waiting) or bridgeheads(forces)
  local goals = points[1] and points or front
  mobilise.for_war(me, goals[1] or me.capital, waiting[1] ~= nil)
  local is_due = #forces.posts < LARGE or world.turn >= (me.memory.brought_up or 0) + LULL
  if is_due then me.memory.brought_up = world.turn end
  local is_busy = is_due and rear.bring_up(forces, goals) > ON_THE_MOVE * me.army or made[1]
  me.memory.lull = not is_busy
    and { since = world.turn, facing = #facing, held = #me.provinces, pressure = pressure(facing) } or nil
  if spending.is_at_great_war(me) then defend.wall_the_front(me, front) end
  defend.man_the_front(forces, front)
end

---@param forces Forces
function campaign.fight(forces)
  local me, lull, front, facing = forces.me, forces.me.memory.lull, forces:front()
  if not lull or has_stirred(forces, lull, facing) then
    hold_the_front(forces, front)
    return take_the_offensive(forces, front, facing)
  end
  me:note("holds a quiet front")
  if pressure(facing) > GATHERING * lull.pressure then hold_the_front(forces, front) end
  mobilise.for_war(me, nil, true)
end

--- Arm, and mass toward the land that it plans to attack, or that may attack it.
---@param forces Forces
function campaign.prepare(forces)
  local me = forces.me
  local front = forces:front()
  if not front[1] then front = bridgeheads(forces) end
  rear.bring_up(forces, front)
  defend.wall_the_front(me, front)
  local foe, factor = forces.foes[1], decisions.recruit:factor(me, "the size of its army")
  local is_planned = foe == me.memory.target
  local wanted = is_planned and ARMING_LEAD * strength.of(foe, strength.AT_ONCE) or foe.army
  local reason = (is_planned and "a war with %s" or "the threat from %s"):format(foe.name)
  mobilise.to(me, factor * math.min(recruiting.army_for(me, 1), wanted), front[1] or me.capital, reason)
end

return campaign
