-- What a peace, a deal or a met demand passed from land to land.

local treaties = {}

---@class Transfer
---@field giver Land
---@field taker Land
---@field province Province?
---@field gold integer?
---@field is_vassal boolean? Whether the giver itself submits.

local IS_FOR_GOOD = { ceded = true, annexed = true }

--- The events of a peace or a deal come straight after it, and name it as their cause.
local function add_consequences(transfers, treaty)
  local event = world.event(treaty.id + 1)
  while event and event.turn == treaty.turn do
    if event.cause == treaty.id and event.type == "province_captured" and IS_FOR_GOOD[event.kind] then
      table.insert(transfers, { giver = event.other, taker = event.land, province = event.province })
    elseif event.cause == treaty.id and (event.type == "indemnity_paid" or event.type == "vassal_submitted") then
      local gold = event.type == "indemnity_paid" and event.gold or nil
      table.insert(transfers, { giver = event.land, taker = event.other, gold = gold, is_vassal = not gold })
    end
    event = world.event(event.id + 1)
  end
  return transfers
end

local handlers = {}

--- `handler(treaty, transfers)` is called for each `peace_made`, `deal_made` and `ultimatum_met`.
--- A peace that only follows from another is left out.
---@param handler fun(treaty: Event, transfers: Transfer[])
function treaties.on(handler) handlers[#handlers + 1] = handler end

local function tell(treaty, transfers)
  for _, handler in ipairs(handlers) do handler(treaty, transfers) end
end

mod.on("peace_made", function(peace)
  if peace.kind ~= "following" then tell(peace, add_consequences({}, peace)) end
end)

mod.on("deal_made", function(deal)
  local payee = deal.payer == deal.land and deal.other or deal.land
  tell(deal, add_consequences({ deal.gold and { giver = deal.payer, taker = payee, gold = deal.gold } }, deal))
end)

mod.on("ultimatum_met", function(demand)
  local province = demand.kind == "cede_province" and demand.province or nil
  local is_vassal = demand.kind == "submit"
  local giver, taker = demand.other, demand.land
  tell(demand, { { giver = giver, taker = taker, province = province, gold = demand.gold, is_vassal = is_vassal } })
end)

--- The provinces that a land gave up.
---@param transfers Transfer[]
---@return Province[]
function treaties.ceded_by(transfers, land)
  local ceded = {}
  for _, transfer in ipairs(transfers) do ceded[#ceded + 1] = transfer.giver == land and transfer.province or nil end
  return ceded
end

return treaties
