-- More loopholes, as in planted.lua. These were written once the search was finished, to try it fairly.

local settings = mod.settings { kind = "", honest = false }
local is_honest = settings.honest

local function pay(land, gold) world.edit { land = land, gold = land.gold + gold } end
local function store(land, good, by) world.edit { land = land, stocks = { [good] = land.stocks[good] + by } } end

local plant = {}

--- A gift earns the giver a reward that is larger than a small gift.
function plant.charity()
  mod.on("gift_sent", function(event) pay(event.land, is_honest and event.gold // 10 or 15) end)
end

--- Each guarantee is paid for, and can be withdrawn and given again.
function plant.protection()
  mod.set("rules.guarantee_share", 200)
  mod.on("guarantee_given", function(event) pay(event.land, 30) end)
  mod.on("guarantee_ended", function(event) pay(event.land, is_honest and -math.min(30, event.land.gold) or 0) end)
end

--- Troops are hired out for more than they cost to raise.
function plant.mercenaries()
  mod.order("hire_out", {
    arguments = { { "province", "province" }, { "troops", "integer" } },
    allowed = function(me, province, troops) return province.owner == me and troops > 0 and troops <= province.army end,
    act = function(me, province, troops)
      world.edit { province = province, army = province.army - troops }
      pay(me, troops // (is_honest and 200 or 40))
    end,
  })
end

--- A deposit earns half as much again in two turns.
function plant.bank()
  mod.storage.due = {}
  mod.order("deposit", {
    arguments = { { "gold", "integer" } },
    allowed = function(me, gold) return gold > 0 and gold <= me.gold end,
    act = function(me, gold)
      pay(me, -gold)
      local repaid = gold * (is_honest and 102 or 150) // 100
      table.insert(mod.storage.due, { land = me, turn = world.turn + 1, gold = repaid })
    end,
  })
  mod.on("turn_end", function()
    for _, deposit in ipairs(mod.storage.due) do
      if deposit.turn == world.turn and deposit.land.alive then pay(deposit.land, deposit.gold) end
    end
  end)
end

--- Wine buys more silk than buys it back.
function plant.barter()
  mod.resource("wine", { worth = 2, start = 30 })
  mod.resource("silk", { worth = 4, start = 5 })
  local lots = { wine = { 4, "silk", 2 }, silk = { 1, "wine", is_honest and 2 or 3 } }
  mod.order("barter", {
    arguments = { { "good", "string", choices = { "wine", "silk" } } },
    allowed = function(me, good) return me.stocks[good] >= lots[good][1] end,
    act = function(me, good)
      store(me, good, -lots[good][1])
      store(me, lots[good][2], lots[good][3])
    end,
  })
end

--- The check looks at the price, and the deed forgets it.
function plant.irrigation()
  mod.order("irrigate", {
    arguments = { { "province", "province" } },
    allowed = function(me, province) return province.owner == me and me.gold >= 40 end,
    act = function(me, province)
      if is_honest then pay(me, -40) end
      world.edit { province = province, richness = province.richness + 1 }
    end,
  })
end

--- A land may send a caravan to itself, and the second edit undoes the first.
function plant.caravan()
  mod.order("send_caravan", {
    arguments = { { "to", "land" }, { "gold", "integer" } },
    allowed = function(me, to, gold) return gold > 0 and gold <= me.gold and (to ~= me or not is_honest) end,
    act = function(me, to, gold)
      local ours, theirs = me.gold - gold, to.gold + gold
      world.edit { land = me, gold = ours }
      world.edit { land = to, gold = theirs }
    end,
  })
end

--- A levy is free, and its cooldown is kept for the wrong land.
function plant.militia()
  mod.storage.called = {}
  mod.order("call_militia", {
    allowed = function(me) return world.turn >= (mod.storage.called[me.id] or 0) end,
    act = function(me)
      mod.storage.called[is_honest and me.id or me.name] = world.turn + 20
      world.edit { province = me.capital, army = me.capital.army + 1000 }
    end,
  })
end

local function answering(answer) mod.ai("unseen", { turn = answer }) end

--- It pays any price that it can for goods.
function plant.shopper()
  mod.resource("spice", { worth = 2, start = 20 })
  answering(function(me)
    for _, offer in ipairs(me.offers) do
      local is_sale = offer.kind == "deal" and not offer.provinces[1] and not offer.asks
      local spice = is_sale and offer.gives and offer.gives.spice
      if spice and (not is_honest or (offer.gold or 0) <= 2 * spice) then me:accept(offer.land, "deal") end
    end
  end)
end

--- It returns every gift tenfold.
function plant.grateful()
  mod.storage.owed = {}
  mod.on("gift_sent", function(event)
    if not event.reason then mod.storage.owed[event.other] = { to = event.land, gold = event.gold } end
  end)
  answering(function(me)
    local debt = mod.storage.owed[me]
    mod.storage.owed[me] = nil
    if debt then me:gift(debt.to, math.min(me.gold, debt.gold * (is_honest and 1 or 10)), "thanks") end
  end)
end

plant[settings.kind]()
