-- A turn of war, or of making ready for one: which behaviour has first call on the troops.

local search = require "toolkit.search"
local spending = require "toolkit.spending"
local strength = require "toolkit.strength"
local terrain = require "toolkit.terrain"
local attack = require "attack"
local decisions = require "decisions"
local defend = require "defend"
local mobilise = require "mobilise"
local pace = require "pace"
local rear = require "rear"
local recruiting = require "recruiting"

local RALLYING_POINTS = 2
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
  local moved = pace.is_rear_due(forces) and rear.bring_up(forces, goals) or 0
  pace.note_offensive(forces, facing, made[1] ~= nil, moved)
  if spending.is_at_great_war(me) then defend.wall_the_front(me, front) end
  defend.man_the_front(forces, front)
end

---@param forces Forces
function campaign.fight(forces)
  local is_resting = pace.is_resting(forces)
  if not is_resting or forces.under_attack[1] then
    local front, facing = forces:front()
    local is_due = not is_resting and pace.is_offensive_due(forces, facing)
    if is_due or pace.is_pressed(forces, facing) then hold_the_front(forces, front) end
    if is_due then return take_the_offensive(forces, front, facing) end
  end
  forces.me:note("holds its front, and plans no attack in this turn")
  mobilise.for_war(forces.me, nil, true)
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
