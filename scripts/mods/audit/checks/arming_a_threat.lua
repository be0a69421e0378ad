-- A land sells goods to one that has an ultimatum standing against it, or a ground from one.

local checking = require "checking"

local check = checking.check("arming_a_threat", {
  description = "Supplies a land that is threatening it",
  per = "sales",
})

local function threatens(land, other)
  for _, ultimatum in ipairs(other.ultimatums) do
    if ultimatum.land == land then return true end
  end
  return land:has_ground(other) == "ultimatum"
end

local function judge(seller, buyer, goods)
  if not goods then return end
  check.occasion(seller)
  if not threatens(buyer, seller) then return end
  check.report {
    land = seller, other = buyer, size = buyer.army / math.max(1, seller.army),
    text = ("%s sold %s to %s, which was threatening it."):format(seller.name, next(goods), buyer.name),
  }
end

for _, sale in ipairs { "goods_traded", "deal_made" } do
  mod.on(sale, function(event)
    judge(event.land, event.other, event.gives)
    judge(event.other, event.land, event.asks)
  end)
end
