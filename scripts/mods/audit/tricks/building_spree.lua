-- Gold is no part of the score. So put the whole treasury into the land, at the last moment when that still counts.

local bullying = require "bullying"
local cheating = require "cheating"
local measure = require "measure"

local REASON = "a last spree"

cheating.trick("building_spree", {
  description = "Spends its whole treasury on score just before the game ends",
  turn = function(me)
    local left = bullying.turns_left()
    if left ~= 0 and left ~= world.rules.score_turns then return end
    local provinces = { table.unpack(me.provinces) }
    table.sort(provinces, function(a, b) return measure.worth(a) > measure.worth(b) end)
    repeat
      local has_bought = false
      for _, province in ipairs(provinces) do
        has_bought = me:build(province, "mine", nil, REASON) or me:develop(province, nil, REASON) or has_bought
      end
    until not has_bought
  end,
})
