-- A new state for the classic AI, and a modifier: before some wars, the target's trade is choked.
--   realpolitik run ultimatum --mod blockade

local classic = require "classic"

local settings = mod.settings { chance = 0.5, turns = 4, loss = 0.5 }

mod.event("blockade_begun", { text = "{land} blockades {other}." })
mod.event("blockade_lifted", { text = "{land} lifts its blockade of {other}." })

classic.state("blockade", {
  after = "recruit",
  chance = settings.chance,
  turns = settings.turns,

  turn = function(me, plan)
    if not mod.storage[me] then
      mod.storage[me] = plan.target
      mod.emit("blockade_begun", { land = me, other = plan.target })
    end
    me:note("keeps up the blockade of", plan.target)
  end,

  -- Also runs when the plan is dropped, so no blockade outlives its plan.
  leave = function(me, plan)
    mod.storage[me] = nil
    mod.emit("blockade_lifted", { land = me, other = plan.target })
  end,
})

-- An AI gives only its own land's orders. Changing another land takes a handler.
local function choke(event, modifiers)
  if not event.other.alive then return end
  world.modify { land = event.other, label = "blockade by " .. event.land.name, modifiers = modifiers }
end

mod.on("blockade_begun", function(event) choke(event, { income = -math.floor(100 * settings.loss + 0.5) }) end)
-- The same label replaces, so no modifiers under it means that it is gone.
mod.on("blockade_lifted", function(event) choke(event, {}) end)
