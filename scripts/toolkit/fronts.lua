-- What standing at a front does to the troops in a province, for forecast.lua: they dig in, or waste away if cut off.

local NONE = {}

local fronts = {}

local function entrenched(province) return (province.modifier_terms.defence or NONE).entrenched or 0 end

--- Whether the troops there have no way home.
---@param province Province
---@return boolean
function fronts.is_cut_off(province)
  return province.owner ~= province.sovereign and (province.modifier_terms.attack or NONE).cut_off ~= nil
end

local function wasted(troops) return troops + troops * world.rules.attrition // -100 end

--- The trenches are lost with the province.
---@param province Province
---@param holding Holding
function fronts.capture(province, holding) holding.dug, holding.is_captured = -entrenched(province), true end

--- Let some turns end, while another land's march is bound for the province.
---@param province Province
---@param holding Holding
---@param turns integer
function fronts.wait(province, holding, turns)
  local owner, guests, rules = holding.owner, holding.guests or NONE, world.rules
  if not owner then return end
  for _ = 1, not holding.is_captured and fronts.is_cut_off(province) and turns or 0 do
    holding.army = wasted(holding.army)
    for guest, troops in pairs(guests) do guests[guest] = wasted(troops) end
  end
  local now, is_manned = entrenched(province), holding.army > 0
  for _, troops in pairs(guests) do is_manned = is_manned or troops > 0 end
  local later = is_manned and owner.enemies[1] and now + holding.dug + turns * rules.entrench or 0
  holding.dug = math.min(rules.entrench_most, later) - now
end

return fronts
