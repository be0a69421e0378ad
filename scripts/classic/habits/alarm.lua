-- Arming in answer. `me.memory.alarmed_by` is the land that has alarmed us, until the turn `alarm_ends`.
--
-- Handlers see what no land knows, so they only note who gave cause. The land judges that in its own turn.

local difficulties = require "modding.difficulties"

local plays = world.ai("classic").plays

local alarm = {}

local function give_cause(land, rival, is_threat)
  if not plays(land) or land:relation(rival) ~= "neutral" then return end
  local causes = land.memory.alarms or {}
  land.memory.alarms, causes[rival] = causes, causes[rival] or is_threat
end

mod.on("ultimatum_issued", function(event)
  give_cause(event.other, event.land, true)
  give_cause(event.land, event.other, true)
end)

mod.on("ultimatum_refused", function(event) give_cause(event.land, event.other, true) end)

mod.on("side_taken", function(event) give_cause(event.land, event.enemy, true) end)

mod.on("mobilised", function(event)
  local rival = event.land
  -- A land at war has other uses for its recruits.
  for _, land in ipairs(rival.enemies[1] and {} or rival.neighbours) do
    if land:roll("alarm", rival) < difficulties.level.alarm.chance then give_cause(land, rival, false) end
  end
end)

--- Take alarm at the strongest land that has given cause, and forget an alarm that is over.
---@param me Land
function alarm.turn(me)
  local memory = me.memory
  local rival = memory.alarmed_by
  if rival and not (world.turn <= memory.alarm_ends and rival.alive and me:relation(rival) == "neutral") then
    memory.alarmed_by, memory.alarm_ends = nil, nil
  end
  if not memory.alarms then return end
  for other, is_threat in pairs(memory.alarms) do
    local is_the_worst = not memory.alarmed_by or other.army >= memory.alarmed_by.army
    if is_the_worst and other.alive and (is_threat or other.army > me.army) then
      memory.alarmed_by, memory.alarm_ends = other, world.turn + difficulties.level.alarm.turns
    end
  end
  memory.alarms = nil
end

return alarm
