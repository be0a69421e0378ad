-- What things cost a land. AIs ask in their inner loops, so rules/economy.py is followed here, not called.

local expect = require "api.expect"
local mirror = require "mirror.mirror"
local orders = require "api.orders"
local readonly = require "sandbox.readonly"

local land_index, world = readonly.land_index, mirror.world

local prices = { methods = {} }

--- What costs the same wherever it is bought.
local FLAT = { recruit = "unit_cost", adopt = "institution_cost" }

local function first_price(what)
  local declared = world.buildings[what] or world.units[what]
  if declared then return declared.cost end
  local names = { develop = true, settle = true, recruit = true, adopt = true }
  for name in next, (readonly.content(world.buildings)) do names[name] = true end
  error(("there is no price of '%s'%s"):format(expect.string(what, "what to price"), expect.hint(what, names)), 0)
end

local function developing_price(province)
  if not province then return world.rules.develop_cost end
  local richness, before = math.max(1, province.richness), math.max(1, province.richness - province.developed)
  return world.rules.develop_cost * richness * richness // (before * before)
end

function prices.methods.price(me, what, where)
  if not land_index[me] then orders.receiver(me, "price") end
  local rules, province = world.rules, where and expect.province(where, "province")
  if FLAT[what] then return rules[FLAT[what]] end
  if what == "develop" then return developing_price(province) end
  if what == "settle" then return rules.settle_cost + rules.settle_step * #me.provinces end
  return first_price(what) * (province and world.buildings[what] and province.buildings[what] + 1 or 1)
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
