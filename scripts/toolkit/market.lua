-- Buying the goods that a land lacks, by a deal with whichever land nearby can spare the most of them.

local choose = require "choose"
local goods = require "goods"

-- It goes to market once in so many turns, and asks among so many lands.
local INTERVAL, NEARBY = 6, 10
-- The most of its treasury that it spends there.
local SHARE = 0.5

local market = {}

local function label(option) return "buy from " .. option.other.name end

--- All that the other land can spare of what is lacking, as far as the gold goes.
local function basket(other, lacking, gold)
  local option = { other = other, label = label, asks = {}, terms = {}, score = 0 }
  for name, amount in pairs(lacking) do
    local worth = world.resources[name].worth
    amount = other.stocks[name] > 0 and math.min(amount, select(2, goods.position(other, name))) or 0
    amount = math.floor(math.min(amount, (gold - option.score) / worth))
    if amount > 0 then
      option.asks[name], option.score = amount, option.score + amount * worth
      table.insert(option.terms, { label = ("%d %s"):format(amount, name), value = amount * worth })
    end
  end
  return option
end

--- Offer one land a deal, if it is time to and the land has under half of what it wants of something.
---@param me Land
function market.turn(me)
  if me.traced then me:note("counts its goods", { stocks = me.stocks, each_turn = me.balance }) end
  if world.rules.deals == 0 or (world.turn + #me.id) % INTERVAL ~= 0 then return end
  local lacking, is_pressing = {}, false
  for _, name in ipairs(goods.names) do
    local amount = goods.position(me, name)
    lacking[name], is_pressing = amount > 0 and amount or nil, is_pressing or amount > me.stocks[name]
  end
  if not is_pressing then return end
  local options = {}
  for _, other in ipairs(me:nearest(NEARBY)) do
    local option = basket(other, lacking, me.gold * SHARE // 1)
    if option.score > 0 then
      option.offer = { asks = option.asks, gold = math.floor(option.score) + 1, payer = me }
      option.veto = goods.barred(me, other) or select(2, me:can("offer", other, "deal", option.offer))
      options[#options + 1] = option
    end
  end
  local best = choose.one(me, "looks for a seller", options)
  if best then me:offer(best.other, "deal", best.offer, "it lacks them") end
end

return market
