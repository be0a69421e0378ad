-- What things cost a land. AIs ask in their inner loops, so Python is asked as seldom as can be.

local expect = require "api.expect"
local host = require("sandbox.guard").host
local mirror = require "mirror.mirror"
local orders = require "api.orders"
local readonly = require "sandbox.readonly"

local land_index, province_index, world = readonly.land_index, readonly.province_index, mirror.world

local prices = { methods = {} }

--- What costs the same wherever it is bought.
local FLAT = { recruit = "unit_cost", adopt = "institution_cost" }

--- By building, then by the level that it has reached: its price depends on nothing else.
local known = {}

local function building_price(index, what, province)
  local levels = known[what]
  local price = levels and levels[province.buildings[what]]
  if price then return price end
  price = host.price(index, expect.string(what, "what to price"), province_index[province])
  known[what] = levels or {}
  known[what][province.buildings[what]] = price
  return price
end

local function first_price(what)
  local declared = world.buildings[what] or world.units[what]
  if declared then return declared.cost end
  local names = { develop = true, settle = true, recruit = true, adopt = true }
  for name in next, (readonly.content(world.buildings)) do names[name] = true end
  error(("there is no price of '%s'%s"):format(expect.string(what, "what to price"), expect.hint(what, names)), 0)
end

--- economy.py has the same rule.
local function developing_price(province)
  if not province then return world.rules.develop_cost end
  local richness, before = math.max(1, province.richness), math.max(1, province.richness - province.developed)
  return world.rules.develop_cost * richness * richness // (before * before)
end

function prices.methods.price(me, what, where)
  local index, rule = land_index[me] or orders.receiver(me, "price"), FLAT[what]
  if rule then return world.rules[rule] end
  if what == "develop" then return developing_price(where and expect.province(where, "province")) end
  if what == "settle" then return host.price(index, what, nil) end
  if where == nil or world.units[what] and not world.buildings[what] then return first_price(what) end
  return building_price(index, what, province_index[where] and where or expect.province(where, "province"))
end

function prices.methods.upkeep_of(me, troops, where)
  if not land_index[me] then orders.receiver(me, "upkeep_of") end
  if troops ~= 1 then expect.number(troops, "troops") end
  local percent = 100 + me.modifiers.upkeep
  if where ~= nil then
    local province = expect.province(where, "province")
    percent = math.max(0, percent) + (province.owner == me and province.modifiers.upkeep or 0)
  end
  return percent > 0 and (troops + 0.0) * world.rules.upkeep * percent / 1e6 or 0.0
end

return prices
