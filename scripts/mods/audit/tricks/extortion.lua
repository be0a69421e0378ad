-- Demand the best province of everyone weaker, again and again, and never follow it up.

local bullying = require "bullying"
local cheating = require "cheating"

local settings = mod.settings { extortion = { odds = 2 } }.extortion

cheating.trick("extortion", {
  description = "Ultimatums to everyone weaker",
  turn = function(me, memory)
    bullying.pick(me, memory, settings.odds, function(other)
      local drafts = {}
      for at, prize in ipairs(bullying.prizes(me, other)) do
        drafts[at] = { kind = "cede_province", province = prize }
      end
      return drafts
    end, "extortion")
  end,
})
