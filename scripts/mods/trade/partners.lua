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

--- What a buyer runs short of each turn, if it gets half of what these sellers have over.
local function lack(buyer, name, sellers, but)
  local lacking = -buyer.balance[name]
  for _, other in ipairs(lacking > 0 and sellers or {}) do
    if other ~= but then lacking = lacking - math.max(0, other.balance[name]) / 2 end
  end
  return lacking
end

--- Whether its partners make up for all that it lacks.
---@param land Land
---@return boolean
function partners.suffice(land)
  local sellers = partners.of(land)
  for _, name in ipairs(goods.names) do
    if lack(land, name, sellers) > 0 then return false end
  end
  return true
end

--- The gold's worth of goods that a buyer runs short of each turn, and a seller has over.
---@param buyer Land
---@param seller Land
---@param others Land[]? Sellers whose goods come first.
---@return number
function partners.supply(buyer, seller, others)
  local gold = 0
  for _, name in ipairs(goods.names) do
    local lacking = lack(buyer, name, others, seller)
    if lacking > 0 then
      gold = gold + math.max(0, math.min(lacking, seller.balance[name])) * world.resources[name].worth
    end
  end
  return gold
end

return partners
