-- How fast each garrison really grows: (recruits + friendly arrivals - hostile arrivals - departures) / turns.
-- Where it is negative the province spends troops, and the rear should feed it.
--
-- Requiring this file starts the record. It is saved with the game. Under fog a land knows only its own.

local flows = {}

local settings = mod.settings { flow_turns = 10 }
if settings.flow_turns < 1 or settings.flow_turns % 1 ~= 0 then
  error(("toolkit.flow_turns must be a whole number from 1, not %s"):format(settings.flow_turns), 0)
end

local function ledgers_of(owner) return (world.rules.fog > 0 and owner.memory or mod.storage).flows or {} end

local function troops_in(province)
  local troops = province.army
  for _, ally in ipairs(province.owner.allies) do troops = troops + (province.guests[ally] or 0) end
  return troops
end

-- A province's ledger has its troops at the end of each recent turn. A garrison changes by its losses
-- and not by the number who attacked it, so `offset` carries the difference.
local function record()
  local all = {}
  for _, land in ipairs(world.living) do
    local before, ledgers = ledgers_of(land), world.rules.fog > 0 and {} or all
    for _, province in ipairs(land.provinces) do
      local ledger = before[province]
      if not (ledger and ledger.owner == land) then ledger = { owner = land, offset = 0, levels = {} } end
      table.insert(ledger.levels, troops_in(province) + ledger.offset)
      while #ledger.levels > settings.flow_turns + 1 do table.remove(ledger.levels, 1) end
      ledgers[province] = ledger
    end
    if ledgers ~= all then land.memory.flows = ledgers end
  end
  mod.storage.flows = all
end

local function ledger_of(province) return province.owner and ledgers_of(province.owner)[province] end

mod.on("game_start", record)
mod.on("turn_end", record)

-- If the owner holds, every attacker fell, and the rest of the losses were its own.
mod.on("battle", function(event)
  local ledger = event.kind ~= "border" and ledger_of(event.province)
  if ledger then ledger.offset = ledger.offset + (event.losses - event.attackers) - event.attackers end
end)

--- Troops gained each turn, on average, over the last whole turns under the present owner.
---@param province Province
---@param turns integer? Default, and at most, the setting `toolkit.flow_turns`.
---@return number
function flows.growth(province, turns)
  local ledger = ledger_of(province)
  if not ledger or ledger.owner ~= province.owner then return 0 end
  local levels = ledger.levels
  turns = math.min(turns or settings.flow_turns, #levels - 1)
  return turns > 0 and (levels[#levels] - levels[#levels - turns]) / turns or 0
end

--- A land's provinces that spend troops, hungriest first.
---@param land Land
---@param turns integer?
---@return Province[]
function flows.spenders(land, turns)
  local spenders, growth = {}, {}
  for _, own in ipairs(land.provinces) do
    growth[own] = flows.growth(own, turns)
    if growth[own] < 0 then spenders[#spenders + 1] = own end
  end
  table.sort(spenders, function(a, b) return growth[a] < growth[b] end)
  return spenders
end

--- Tell `why` of each own garrison that grows or shrinks.
---@param me Land
function flows.report(me)
  if not me.traced then return end
  local growth = {}
  for _, own in ipairs(me.provinces) do
    if flows.growth(own) ~= 0 then growth[own] = flows.growth(own) end
  end
  if next(growth) then me:note("reckons the troops gained each turn", { growth = growth }) end
end

return flows
