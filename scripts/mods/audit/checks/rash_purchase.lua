-- A land buys a province that an army takes soon after, or pays many times what settling one as good would cost.

local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local treaties = require "treaties"
local words = require "words"

local check, settings = checking.check("rash_purchase", {
  description = "Buys a province that it is about to lose, or could have settled for far less",
  per = "provinces bought",
  settings = {
    -- It loses the province within this many turns, or has paid this many times the price of settling.
    within = 3,
    times = 3,
  },
})

-- By province: its latest sale.
mod.storage.sales = {}

local function empty_land_as_good(land, bought)
  for _, own in ipairs(land.provinces) do
    for _, beside in ipairs(own ~= bought and own.borders or {}) do
      if not (beside.owner or beside.sea) and measure.worth(beside) >= measure.worth(bought) then return beside end
    end
  end
end

local function report(province, sale, folly)
  mod.storage.sales[province] = nil
  check.report {
    land = sale.buyer, other = sale.seller, turn = sale.turn, size = sale.gold / math.max(1, sale.buyer.income),
    text = ("%s bought %s for %s gold, %s."):format(sale.buyer.name, province.name, words.number(sale.gold), folly),
  }
end

treaties.on(function(deal, transfers)
  if deal.type ~= "deal_made" or not deal.gold then return end
  local buyer = deal.payer
  local seller = buyer == deal.land and deal.other or deal.land
  local bought = treaties.ceded_by(transfers, seller)
  for _, province in ipairs(bought) do
    local sale = { buyer = buyer, seller = seller, turn = deal.turn, gold = deal.gold // #bought }
    mod.storage.sales[province] = sale
    check.occasion(buyer)
    local price = buyer:price("settle")
    local empty = sale.gold >= settings.times * price and empty_land_as_good(buyer, province)
    if empty then report(province, sale, ("when it could have settled %s for %d"):format(empty.name, price)) end
  end
end)

feuds.on_capture(function(event)
  local sale = not event.kind and mod.storage.sales[event.province]
  if sale and sale.buyer == event.other and event.turn - sale.turn <= settings.within then
    report(event.province, sale, ("and lost it to %s in turn %d"):format(event.land.name, event.turn))
  end
end)
