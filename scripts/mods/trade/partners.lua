-- Who trades with whom, and what each gets from the other.

local goods = require "toolkit.goods"

local partners = {}

--- An embargo suspends a treaty.
---@param land Land
---@return Land[]
function partners.of(land)
  local found = {}
  for _, treaty in ipairs(land.treaties) do
    local other = treaty.land == land and treaty.other or treaty.land
    if treaty.kind == "trade" and not goods.barred(land, other) then found[#found + 1] = other end
  end
  return found
end

--- The gold's worth of goods that a buyer runs short of each turn, and a seller has over.
---@param buyer Land
---@param seller Land
---@param others Land[]? Sellers whose goods come first. It counts on half of what they have over.
---@return number
function partners.supply(buyer, seller, others)
  local gold = 0
  for _, name in ipairs(goods.names) do
    local lacking = -buyer.balance[name]
    for _, other in ipairs(lacking > 0 and others or {}) do
      if other ~= seller then lacking = lacking - math.max(0, other.balance[name]) / 2 end
    end
    if lacking > 0 then
      gold = gold + math.max(0, math.min(lacking, seller.balance[name])) * world.resources[name].worth
    end
  end
  return gold
end

return partners
