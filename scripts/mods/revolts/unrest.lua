-- Unrest lives in a province's fields, so `play` and the replay show it, and a scenario can set it.

local settings = require "settings"

local min, max, floor = math.min, math.max, math.floor

mod.field("province", "unrest", { type = "integer", default = 0, description = "From 0 to 100" })
mod.field("province", "grievance", { type = "string", default = "", description = "The chief cause of its unrest" })

local unrest = {}

-- By province, the turn in which it was last conquered, and that in which it last rose.
mod.storage.taken, mod.storage.risen = {}, {}

local function faded(points, turn) return points * max(0, 1 - (world.turn - turn) / settings.fade_turns) end

mod.on("province_captured", function(event)
  local province = event.province
  -- Neither an occupation nor its end is a conquest, and natives have no land to miss.
  if event.kind == "returned" or province.owner ~= province.sovereign then return end
  mod.storage.taken[province] = event.other and event.kind ~= "edit" and world.turn or nil
end)

--- A fallen land that claims the province, and whether its owner does.
function unrest.claimants(province)
  local fallen, is_claimed = nil, false
  for _, land in ipairs(province.claims) do
    if land == province.owner then is_claimed = true elseif not land.alive then fallen = land end
  end
  return fallen, is_claimed
end

--- The unrest toward which a province moves, and the chief cause of that.
local function pressure(land, province)
  local taken, risen = mod.storage.taken[province], mod.storage.risen[province]
  local fallen, is_claimed = unrest.claimants(province)
  local beyond = (world.distance(land.capital, province) or 1000) - settings.near
  local distance = beyond > 0 and min(settings.most_distance, settings.distance * #land.provinces * beyond) or 0
  local conquest = taken and not is_claimed and faded(settings.conquest, taken) or 0
  local loss, war = fallen and settings.lost_land or 0, settings.weariness * land.weariness
  local total = distance + conquest + loss + war - (is_claimed and settings.claim or 0)
  if total <= 0 then return 0 end

  local guards = min(settings.most_garrison, settings.garrison * 100 * province.army / max(1, province.population))
  local most = max(distance, conquest, loss, war)
  local chief = most == conquest and "foreign rule" or most == loss and "lost independence"
    or most == distance and "a distant capital" or "the burden of war"
  return max(0, total - guards - (risen and faded(settings.spent, risen) or 0)), chief
end

local function set(province, level, grievance)
  local loss = min(100, floor(level * settings.income))
  world.edit {
    province = province, fields = { unrest = level, grievance = level > 0 and grievance or "" },
    label = "unrest", modifiers = loss > 0 and { income = -loss } or {},
  }
end

--- Move the unrest of a land's provinces, and give those that are ready to rise. An occupied one waits.
function unrest.reckon(land)
  local hotbeds, step = {}, settings.step
  for _, province in ipairs(land.provinces) do
    if province.sovereign == land then
      local goal, chief = pressure(land, province)
      local level = province.fields.unrest
      -- An edit is slow beside all this, so unrest moves only in whole steps, and most provinces need none.
      if goal >= level + step or goal <= level - step then
        goal = min(max(goal, level - settings.pace), level + settings.pace)
        level = min(100, max(0, floor(goal / step + 0.5) * step))
        set(province, level, chief or province.fields.grievance)
        land:note("finds unrest at", level, "in", province.name, chief and "over " .. chief or "")
      end
      if level >= settings.threshold and province ~= land.capital then hotbeds[#hotbeds + 1] = province end
    end
  end
  return hotbeds
end

function unrest.spend(province)
  mod.storage.risen[province] = world.turn
  set(province, 0)
end

return unrest
