-- A new state for the classic AI: before some wars, the target's trade is choked for a few turns.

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

-- An AI gives only its own land's orders. Changing another land takes an edit, in a handler.
mod.on("turn_end", function()
  for _, target in pairs(mod.storage) do
    local loss = math.floor(target.income * settings.loss)
    world.edit { land = target, gold = math.max(0, target.gold - loss) }
  end
end)
