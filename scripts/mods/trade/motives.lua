-- What trade does to the wish for war. The toolkit already prices a province by its goods.

local add_motive = require("toolkit.motives").add
local goods = require "toolkit.goods"
local partners = require "partners"
local settings = require "settings"

-- A land depends wholly on a partner with which it trades this share of its income.
local WHOLLY = 0.1

add_motive("war", "dependence on trade", settings.dependence, function(me, other)
  if not me:has_treaty(other, "trade") or goods.barred(me, other) then return false end
  local trade = partners.supply(me, other) + partners.supply(other, me) / 2
  return 0.5 + 0.5 * math.min(1, trade / (WHOLLY * math.max(1, me.income)))
end)

add_motive("war", "goods that cannot be bought", settings.covetousness, function(me, other)
  for _, name in ipairs(goods.names) do
    if goods.is_short(me, name) and other.balance[name] > 0 then return not me:has_treaty(other, "trade") end
  end
end)
