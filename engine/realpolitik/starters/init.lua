-- Try it:      realpolitik run duel --mod @PATH@
-- Ask why:     realpolitik why duel --mod @PATH@ --land aria --other borea --turn 1
-- Prove it:    realpolitik check @PATH@

local classic = require "classic"

-- Your own settings. Change one without editing this file: --set @NAME@.boldness=20
local settings = mod.settings { boldness = 5 }

-- Change a number of the classic AI. `realpolitik list settings` shows them all.
mod.set("classic.standard.peace.war_neighbour", 0.008)

-- Change a chance pair by pair: a land is bolder toward one whose army is no larger.
local function boldness(me, other)
  return me.army >= other.army and settings.boldness or 1
end

classic.multiplier("war_neighbour", "boldness", boldness)

-- Hear of events. What must last goes in mod.storage, which is saved with the game.
mod.on("war_declared", function(event)
  mod.storage.wars = (mod.storage.wars or 0) + 1
  mod.storage.last_attacker = event.land
end)

-- What tests, and mods that depend on this one, get from `require`.
return { boldness = boldness }
