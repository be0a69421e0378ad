-- Demand that everyone far weaker submit, again and again, and never follow it up.

local bullying = require "bullying"
local cheating = require "cheating"

local settings = mod.settings { forced_submission = { odds = 4 } }.forced_submission

cheating.trick("forced_submission", {
  description = "Demands that everyone far weaker become its vassal",
  turn = function(me, memory)
    if world.rules.demand_cooldown > 0 then
      local drafts = { { kind = "submit" } }
      return bullying.pick(me, memory, settings.odds, function() return drafts end, "forced submission")
    end
    bullying.squeeze(me, settings.odds, function(other)
      return me:demand(other, "submit", { turns = 1 }, "forced submission")
    end)
  end,
})
