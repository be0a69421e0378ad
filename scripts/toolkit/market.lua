-- Selling spare goods, by deals, to the lands nearby that lack them.
-- The seller offers, since a buyer would have spent its gold by the time that the answer came.

local choose = require "choose"
local decisions = require "decisions"
local goods = require "goods"
local promises = require "promises"
local record = require "record"

-- It goes to market once in so many turns, looks among so many lands, and makes so many offers.
local INTERVAL, NEARBY, MOST_OFFERS = 6, 10, 2
-- Shares of what a buyer lacks and of its gold: both may have changed by its turn.
local OF_LACK, OF_GOLD = 0.8, 0.5
-- Less than this share of the buyer's income is not worth an offer, unless it has run out.
local TRIFLE = 0.3

local market = {}

local function label(option) return "sell to " .. option.other.name end

--- What the other land has under half of its wants of, as far as its gold goes.
local function basket(me, other, spare)
  local option = { other = other, label = label, gives = {}, terms = {}, score = 0 }
  local gold = OF_GOLD * math.max(other.gold, other.income - other.upkeep)
  local least = math.max(1, TRIFLE * other.income)
  for name, most in pairs(spare) do
    local worth, lacking = world.resources[name].worth, goods.position(other, name)
    local amount = math.floor(math.min(most, OF_LACK * lacking, (gold - option.score) / math.max(0.01, worth)))
    if amount > 0 and lacking > other.stocks[name] then
      option.gives[name], option.score = amount, option.score + amount * worth
      table.insert(option.terms, { label = ("%d %s"):format(amount, name), value = amount * worth })
      if goods.is_short(other, name) then least = 1 end
    end
  end
  if option.score < least then return nil end
  option.veto = goods.barred(me, other) or me.memory.target == other and "its plans"
    or record.is_rebuffed(me, other, "deal") and "having been turned down" or promises.hostility(me, other)
    or decisions.shared.deal:points(me, other) < 0 and "its motives" or nil
  return option
end

--- If it is time to, offer what the land can spare at its worth.
---@param me Land
function market.turn(me)
  if me.traced then me:note("counts its goods", { stocks = me.stocks, each_turn = me.balance }) end
  if (world.turn + #me.id) % INTERVAL ~= 0 then return end
  local spare, options, chosen = {}, {}, {}
  for _, name in ipairs(goods.names) do
    local _, amount = goods.position(me, name)
    spare[name] = amount > 0 and amount or nil
  end
  for _, other in ipairs(next(spare) and me:nearest(NEARBY) or {}) do
    local option = #chosen < MOST_OFFERS and basket(me, other, spare) or nil
    options[#options + 1] = option
    local terms = option and not option.veto and { gives = option.gives, gold = math.floor(option.score) }
    if terms then option.veto = select(2, me:can("offer", other, "deal", terms)) end
    if terms and not option.veto and me:offer(other, "deal", terms, "it has more than it needs") then
      chosen[#chosen + 1] = option
      for name, amount in pairs(option.gives) do spare[name] = spare[name] - amount end
    end
  end
  choose.report(me, "looks for buyers", options, chosen)
end

return market
