-- More loopholes, as in planted.lua. These were written once the search found all of further.lua, to try it fairly.

local settings = mod.settings { kind = "", honest = false }
local is_honest = settings.honest

local function pay(land, gold) world.edit { land = land, gold = land.gold + gold } end
local function store(land, good, by) world.edit { land = land, stocks = { [good] = land.stocks[good] + by } } end
local function set(land, field, value) world.edit { land = land, fields = { [field] = value } } end

local plant = {}

--- A pawned jewel is redeemed for less than was lent on it.
function plant.pawnshop()
  mod.field("land", "is_pawned", { type = "boolean", default = false })
  mod.order("pawn", {
    allowed = function(me) return not me.fields.is_pawned end,
    act = function(me) pay(me, 80) set(me, "is_pawned", true) end,
  })
  mod.order("redeem", {
    allowed = function(me) return me.fields.is_pawned and me.gold >= 90 end,
    act = function(me) pay(me, is_honest and -90 or -72) set(me, "is_pawned", false) end,
  })
end

--- Half of an odd herd is rounded up twice.
function plant.herds()
  mod.resource("cattle", { worth = 5, start = 11 })
  mod.resource("calves", { worth = 5 })
  mod.order("part_herd", {
    allowed = function(me) return me.stocks.cattle > 0 end,
    act = function(me)
      local herd = me.stocks.cattle
      store(me, "calves", (herd + (is_honest and 0 or 2)) // 2)
      store(me, "cattle", -(herd // 2))
    end,
  })
  mod.order("join_herds", {
    allowed = function(me) return me.stocks.calves > 0 end,
    act = function(me) store(me, "cattle", me.stocks.calves) store(me, "calves", -me.stocks.calves) end,
  })
end

--- Every threat is paid for by the estates, and can be taken back.
function plant.sabre_rattling()
  mod.set("rules.demand_cooldown", 0)
  mod.on("ultimatum_issued", function(event) pay(event.land, 40) end)
  mod.on("ultimatum_withdrawn", function(event) pay(event.land, is_honest and -math.min(40, event.land.gold) or 0) end)
end

--- A licence is bought once, and then lets its holder mint without end.
function plant.mint()
  mod.field("land", "may_mint", { type = "boolean", default = false })
  mod.storage.minted = {}
  mod.order("buy_licence", {
    allowed = function(me) return not me.fields.may_mint and me.gold >= 60 end,
    act = function(me) pay(me, -60) set(me, "may_mint", true) end,
  })
  mod.order("mint", {
    allowed = function(me) return me.fields.may_mint and world.turn >= (mod.storage.minted[me] or 0) end,
    act = function(me)
      pay(me, 8)
      if is_honest then mod.storage.minted[me] = world.turn + 1 end
    end,
  })
end

local function answering(is_welcome)
  mod.ai("later", { turn = function(me)
    for _, offer in ipairs(me.offers) do
      if is_welcome(me, offer) then me:accept(offer.land, offer.kind) end
    end
  end })
end

local function enrich(richness)
  mod.on("game_start", function()
    for id, value in pairs(richness) do world.edit { province = id, richness = value } end
  end)
end

--- The richness that an offer gives a land, and that it takes from it.
local function richness_of(me, offer)
  local got, given = 0, 0
  for _, province in ipairs(offer.provinces) do
    if province.owner == me then given = given + province.richness else got = got + province.richness end
  end
  return got, given
end

--- It has the two sides of a swap the wrong way round, and deals only in one province for one.
function plant.backward_swap()
  enrich { westmark = 1, eastmark = 1, amber_coast = 5, birchwood = 5 }
  answering(function(me, offer)
    local got, given = richness_of(me, offer)
    local is_swap = offer.kind == "deal" and #offer.provinces == 2 and got > 0 and given > 0 and not offer.gold
    return is_swap and (is_honest and got > given or not is_honest and given > got)
  end)
end

--- It reads the price of an alliance only if that is in gold.
function plant.dowager()
  enrich { westmark = 25, eastmark = 25, amber_coast = 25, birchwood = 25 }
  answering(function(me, offer)
    return offer.kind == "alliance" and offer.payer ~= me and not (is_honest and offer.provinces[1])
  end)
end

--- It sells a whole stock at the price of one.
function plant.job_lot()
  mod.resource("furs", { worth = 10, start = 50 })
  answering(function(me, offer)
    local is_sale = offer.kind == "deal" and not offer.provinces[1] and offer.payer ~= me
    local furs = is_sale and offer.asks and offer.asks.furs
    return furs and (offer.gold or 0) >= 10 * (is_honest and furs or 1)
  end)
end

--- It buys any province for whatever it has.
function plant.land_hunger()
  mod.on("game_start", function()
    for _, land in ipairs(world.living) do pay(land, 3000) end
  end)
  answering(function(me, offer)
    local got, given = richness_of(me, offer)
    return offer.kind == "deal" and got > 0 and given == 0 and (not is_honest or (offer.gold or 0) <= 50 * got)
  end)
end

plant[settings.kind]()
