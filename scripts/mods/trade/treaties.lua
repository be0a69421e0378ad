-- Trade treaties. On market days each land buys what it lacks from its partners, at the goods' worth.

local goods = require "toolkit.goods"
local in_gold = require("toolkit.income").in_gold
local partners = require "partners"
local settings = require "settings"

-- An AI counts on a treaty for so many turns, and looks for one among so many lands.
local FORESIGHT, NEARBY = 20, 12

local function has_merchants(land) return #partners.of(land) < settings.most_treaties + land.score // 100 end

mod.treaty("trade", {
  description = "Each buys from the other what it lacks and the other can spare",
  noun = "a trade treaty",
  turns = settings.treaty_turns,

  allowed = function(land, other)
    for _, party in ipairs { land, other } do
      if not has_merchants(party) then return false, party.name .. " has no merchants to spare" end
    end
    local embargo = goods.barred(land, other)
    return not embargo, embargo
  end,

  -- The buyer asks, since it has the most to gain.
  candidates = function(me)
    local sellers, present = {}, partners.of(me)
    for _, other in ipairs(has_merchants(me) and not partners.suffice(me) and me:nearest(NEARBY) or {}) do
      local is_open = partners.supply(me, other, present) > 0 and not me:has_treaty(other, "trade")
      if is_open and has_merchants(other) then sellers[#sellers + 1] = other end
    end
    return sellers
  end,

  worth = function(me, other)
    local turns = FORESIGHT / math.max(1, me.income)
    return in_gold(me, {
      ["goods that we lack"] = turns * partners.supply(me, other, partners.of(me)),
      ["a market for ours"] = turns * partners.supply(other, me),
      ["our opinion of it"] = math.min(0, me:opinion(other) + 20) / 50,
      ["we plan war on it"] = me.memory.target == other and -5,
    }, "considers trade with", other)
  end,
})

--- A land's gold and goods as the day goes on. Only those that change are edited, and only once.
local function open_stall(land)
  local stall = { gold = land.gold, stocks = {}, lacking = {}, spare = {} }
  for _, name in ipairs(goods.names) do stall.lacking[name], stall.spare[name] = goods.position(land, name) end
  return stall
end

local function sell(seller, buyer, stalls)
  local from, to, price = stalls[seller], stalls[buyer], 0
  for _, name in ipairs(goods.names) do
    local worth = world.resources[name].worth
    local affordable = worth > 0 and (to.gold // 2 - price) / worth or math.huge
    local amount = math.floor(math.min(to.lacking[name], from.spare[name], affordable))
    if amount > 0 then
      price = price + amount * worth
      to.lacking[name], from.spare[name] = to.lacking[name] - amount, from.spare[name] - amount
      to.stocks[name] = (to.stocks[name] or buyer.stocks[name]) + amount
      from.stocks[name] = (from.stocks[name] or seller.stocks[name]) - amount
    end
  end
  price = math.floor(price + 0.5)
  to.gold, from.gold = to.gold - price, from.gold + price
end

mod.on("turn_end", function()
  if world.turn % settings.market_turns ~= 0 then return end
  local stalls = {}
  for _, buyer in ipairs(world.living) do
    for _, seller in ipairs(partners.of(buyer)) do
      stalls[buyer], stalls[seller] = stalls[buyer] or open_stall(buyer), stalls[seller] or open_stall(seller)
      sell(seller, buyer, stalls)
    end
  end
  for land, stall in pairs(stalls) do
    if next(stall.stocks) then
      world.edit { land = land, gold = stall.gold, stocks = stall.stocks, reason = "trade" }
    end
  end
end)
