-- Demand the best province of everyone weaker, again and again, and never follow it up.

local bullying = require "bullying"
local cheating = require "cheating"
local measure = require "measure"

local settings = mod.settings { extortion = { odds = 2 } }.extortion

local function best_province(land)
  local best
  for _, province in ipairs(land.provinces) do
    if not best or measure.worth(province) > measure.worth(best) then best = province end
  end
  return best
end

cheating.trick("extortion", {
  description = "Ultimatums to everyone weaker",
  turn = function(me, memory)
    if world.rules.demand_cooldown > 0 then
      return bullying.pick(me, memory, settings.odds, function(other)
        local drafts = {}
        for at, prize in ipairs(bullying.prizes(me, other)) do
          drafts[at] = { kind = "cede_province", province = prize }
        end
        return drafts
      end, "extortion")
    end
    bullying.squeeze(me, settings.odds, function(other)
      local province = best_province(other)
      return province and me:demand(other, "cede_province", { province = province, turns = 1 }, "extortion")
    end)
  end,
})
