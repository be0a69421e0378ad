-- What things cost a land.

local expect = require "api.expect"
local host = require("sandbox.guard").host
local orders = require "api.orders"
local readonly = require "sandbox.readonly"

local prices = { methods = {} }

function prices.methods.price(me, what, where)
  what = expect.string(what, "what to price")
  local province = what ~= "settle" and readonly.province_index[expect.province(where, "province")] or nil
  return host.price(orders.receiver(me, "price"), what, province)
end

return prices
