-- Arming in answer. `me.memory.alarmed_by` is the land that has alarmed us, until the turn `alarm_ends`.

local difficulties = require "difficulties"

local plays = world.ai("classic").plays

local alarm = {}

local function take_alarm(land, rival)
  local memory = land.memory
  if not plays(land) or land:relation(rival) ~= "neutral" then return end
  if alarm.rival_of(land) and memory.alarmed_by.army > rival.army then return end
  memory.alarmed_by, memory.alarm_ends = rival, world.turn + difficulties.level.alarm.turns
end

--- The land against which it is arming, if any.
function alarm.rival_of(me)
  local memory = me.memory
  local rival = memory.alarm_ends and world.turn <= memory.alarm_ends and memory.alarmed_by
  return rival and rival.alive and me:relation(rival) == "neutral" and rival or nil
end

do
  mod.on("ultimatum_issued", function(event) take_alarm(event.other, event.land) end)
  mod.on("side_taken", function(event) take_alarm(event.land, event.enemy) end)
  mod.on("mobilised", function(event)
    local rival = event.land
    -- A land at war has other uses for its recruits.
    for _, land in ipairs(rival.enemies[1] and {} or rival.neighbours) do
      local is_alarming = rival.army > land.army and land:roll("alarm", rival) < difficulties.level.alarm.chance
      if is_alarming then take_alarm(land, rival) end
    end
  end)
end

return alarm
