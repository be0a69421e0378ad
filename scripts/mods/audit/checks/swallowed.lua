-- One peace takes most of a large land, or all of it.

local checking = require "checking"
local measure = require "measure"
local treaties = require "treaties"

local check, settings = checking.check("swallowed", {
  description = "Takes most of a large land in one peace",
  per = "peaces",
  settings = {
    -- At least this many provinces that the takers do not claim, which are this share of its worth.
    provinces = 8,
    share = 0.6,
  },
})

local function judge(taker, giver, transfers)
  check.occasion(taker)
  local ceded, unclaimed = treaties.ceded_by(transfers, giver), {}
  for _, province in ipairs(ceded) do
    unclaimed[#unclaimed + 1] = not province.sovereign:claims(province) and province or nil
  end
  local share = measure.worth_of_all(unclaimed) / math.max(1, giver.score + measure.worth_of_all(ceded))
  if #unclaimed < settings.provinces or share < settings.share then return end
  check.report {
    land = taker, other = giver, size = #unclaimed,
    text = ("%s's peace took %d provinces from %s with no claim to them: %d%% of its worth.")
      :format(taker.name, #unclaimed, giver.name, math.floor(100 * share)),
  }
end

treaties.on(function(peace, transfers)
  if peace.type ~= "peace_made" then return end
  judge(peace.land, peace.other, transfers)
  judge(peace.other, peace.land, transfers)
end)
