-- Team missions with risk: value each possible attack, and give the troops to the best first.

local assign = require "toolkit.assign"
local battle = require "toolkit.battle"
local choose = require "toolkit.choose"
local missions = require "toolkit.missions"
local search = require "toolkit.search"
local strength = require "toolkit.strength"
local terrain = require "toolkit.terrain"
local worth = require "toolkit.worth"
local decisions = require "decisions"
local intercept = require "intercept"
local pace = require "pace"
local settings = require "settings"
local wait = require "wait"
local wave = require "wave"

-- The chance that troops who only just beat the garrison take the province and keep it.
local BARE_CHANCE = 0.3
-- A beaten army takes as many with it, but for walls and technology. At least this share of it is wasted.
local LEAST_WASTE = 0.1
-- In gold: what even the smallest attack ties up.
local OVERHEAD = 10
-- With fewer targets beside it than this, and no attack to make on them, it looks further afield.
local DISTANT_TARGETS = 3

local counters = {}
for _, name in ipairs { "attack", "intercept", "wave" } do counters[name] = mod.counter("techniques", name) end

local max, min = math.max, math.min

local attack = {}

---@class Objective
---@field kind "attack"|"intercept"
---@field target Province
---@field turns integer Until the troops are to arrive.
---@field other Land Who will defend it.
---@field bonus integer? What their provinces add to the troops' attack.

---@class Attack: Objective, Mission
---@field least integer
---@field most integer
---@field team Team
---@field troops integer
---@field chance number
---@field points number What mods' motives make of it.

local function label(mission)
  local words = mission.kind == "attack" and "attack %s" or "intercept at %s"
  words = words .. " with %s troops (%s needed)"
  return words:format(mission.target.name, choose.figure(mission.troops), choose.figure(mission.least))
end

--- The turns that it takes to enter a province from the nearest of its posts beside it.
local function crossing_to(me, target)
  local least = math.maxinteger
  for _, post in ipairs(terrain.borders[target]) do
    if post.owner == me or post.guests[me] then least = min(least, world.crossing(post, target)) end
    if least == 1 then break end
  end
  return least
end

local function objectives(forces, facing)
  local me, found, seen = forces.me, {}, {}
  local function add(target, turns)
    seen[target] = true
    found[#found + 1] = { kind = "attack", target = target, turns = turns, other = target.owner }
  end
  for _, target in ipairs(facing) do add(target, crossing_to(me, target)) end
  intercept.add_objectives(forces, found)
  if not facing[1] or #facing < DISTANT_TARGETS and pace.is_stalled(me) then
    local function is_new(target) return forces.hostile[target.owner] and not seen[target] end
    local distant, turns = search.abroad(me, is_new, DISTANT_TARGETS - #facing)
    for _, target in ipairs(distant) do add(target, turns[target]) end
  end
  return found
end

local function team_for(forces, mission)
  return forces:team(mission.target, mission.turns, not settings.use.missions)
end

--- Give a mission the troops that are still at hand, and work out its chance with them.
local function staff(mission, team)
  local troops, least, most = min(team.troops, mission.most), mission.least, mission.most
  mission.team, mission.troops, mission.army = team, troops, team.posts[1]
  mission.chance = troops < least and 0 or troops == most and 1
    or BARE_CHANCE + (1 - BARE_CHANCE) * (troops - least) / (most - least)
end

--- Expected gain per turn, as a percentage of what the troops that it ties up would cost.
local function appraise(forces, mission)
  if not settings.use.missions then
    mission.score = 1 / mission.turns
    mission.points = decisions.attack:sway(forces.me, mission, mission.score / 100, mission.target)
    return
  end
  local me, target, price = forces.me, mission.target, strength.soldier(forces.me).price
  local exchange = battle.attack(me, 1, mission.bonus) / battle.defence(mission.other, 1, target)
  local percent = 100 / (mission.most * price + OVERHEAD)
  -- Among the missions that must wait, those nearest to having enough come first.
  local chance = max(mission.chance, BARE_CHANCE * min(1, (mission.troops + 1) / mission.least))
  -- Twice its worth: we gain it, and they lose it.
  local prize = 2 * worth.of(target) * percent
  mission.score, mission.terms = missions.value({
    outcomes = {
      { label = "the prize", chance = chance, value = prize },
      { label = "the exchange of losses", chance = 1, value = mission.least * price * (exchange - 1) * percent },
    },
    defeat = 1 - chance,
    loss = mission.troops * price * max(LEAST_WASTE, 1 - exchange) * forces.weights.caution * percent,
    turns = mission.turns,
  }, me)
  -- A point of a mod's motive is a percent of the prize.
  mission.points = decisions.attack:sway(me, mission, prize / 100 / mission.turns, target)
end

--- A hopeless attack scores millionths, which tell a reader nothing.
local function round_for_reading(mission)
  mission.score = (100 * mission.score + 0.5) // 1 / 100
  for _, term in ipairs(mission.terms or {}) do term.value = (100 * term.value + 0.5) // 1 / 100 end
end

local function by_score(a, b) return a.score > b.score end

local function launch(forces, mission)
  counters[mission.kind]()
  if mission.troops > mission.least then counters.wave() end
  local senders = forces:send(mission.team, mission.troops, true)
  mission.army, mission.partners = table.remove(senders, 1) or mission.army, senders
end

--- Make every attack that is worth its risk.
---@param forces Forces
---@param facing Province[] The enemies' provinces beside ours.
---@return Attack[] made
---@return Attack[] waiting Those that lack the troops, best first.
function attack.turn(forces, facing)
  local all, made, waiting, oncoming = {}, {}, {}, wave.oncoming(forces)
  for _, mission in ipairs(objectives(forces, facing)) do
    mission.bonus = forces:bonus(mission.target, mission.turns)
    local team = team_for(forces, mission)
    mission.least, mission.most = wave.size(forces, mission, team.troops, oncoming[mission.target])
    if mission.least then
      staff(mission, team)
      appraise(forces, mission)
      mission.label, all[#all + 1] = label, mission.army and mission or nil
    end
  end
  table.sort(all, by_score)
  for _, mission in ipairs(all) do
    mission.veto = wait.veto(forces, mission)
    if made[1] and not mission.veto then
      -- The moves made are held fixed, and the rest must do with what is left.
      staff(mission, team_for(forces, mission))
      mission.veto = wait.veto(forces, mission)
    end
    if mission.veto then
      waiting[#waiting + 1] = mission
    else
      launch(forces, mission)
      made[#made + 1] = mission
    end
  end
  for _, mission in ipairs(forces.me.traced and all or {}) do round_for_reading(mission) end
  assign.report(forces.me, "weighs its attacks", all, made)
  return made, waiting
end

return attack
