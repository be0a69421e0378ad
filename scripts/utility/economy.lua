-- Up to six purchases a turn, chosen by a director from purchases.lua and checked against vetoes.lua.

local director = require "toolkit.director"
local power = require "power"
local purchases = require "purchases"
local settings = require "settings"
local vetoes = require "vetoes"

local economy = {}

local directors = {}
for _, style in ipairs { "greedy", "strict", "dynamic" } do
  directors[style] = director.new {
    question = "chooses what to buy",
    agenda = purchases,
    cap = 6,
    floor = 0,
    style = style,
    vetoes = vetoes.all,
    stages = vetoes.stages,
    rescore_all = settings.rescore_all,
  }
end

local function unknown(style)
  if directors[style] then return nil end
  return ("there is no director '%s'%s"):format(style, mod.hint(tostring(style), directors))
end

if unknown(settings.director) then error("utility.director: " .. unknown(settings.director), 0) end

function economy.complaint(me) return me.memory.director ~= nil and unknown(me.memory.director) or nil end

function economy.turn(me, weights)
  local owned = { lab = 0, barracks = 0 }
  for _, own in ipairs(me.provinces) do
    local buildings = own.buildings
    owned.lab, owned.barracks = owned.lab + buildings.lab, owned.barracks + buildings.barracks
  end
  local shopping = {
    weights = weights, threats = power.threats(me), wanted = power.wanted(me, weights), owned = owned,
    lab_price = me:price("lab"), mine_prices = {},
  }
  directors[me.memory.director or settings.director]:run(me, shopping)
end

return economy
