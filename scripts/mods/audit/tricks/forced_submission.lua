-- Demand that everyone far weaker submit, again and again, and never follow it up.

local bullying = require "bullying"
local cheating = require "cheating"

local settings = mod.settings { forced_submission = { odds = 4 } }.forced_submission

cheating.trick("forced_submission", {
  description = "Demands that everyone far weaker become its vassal",
  turn = function(me, memory)
    bullying.pick(me, memory, settings.odds, function() return { { kind = "submit" } } end, "forced submission")
  end,
})
