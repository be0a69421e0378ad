-- The pace of a war: in which turns a land plans attacks, shifts its guards and brings up its rear.
-- It does each when something has changed, or a large army would give hundreds of small orders to no purpose.

local spending = require "toolkit.spending"

-- After a turn with no attack, and with less than this share of the army coming up, the front is stalled.
-- The land then looks for attacks again when the front moves, or in so many turns.
local ON_THE_MOVE, LULL = 0.25, 4
-- Between offensives it shifts its guards only if the pressure on them has grown by this factor.
local GATHERING = 1.15
-- An army that holds so many provinces is a large one.
local LARGE = 10
-- The turns of rest after an offensive. An army that rests at all brings up its recruits only once in a lull.
local REST = { large = 1, great_war = 2 }

local pace = {}

local function turns_of_rest(forces)
  if forces.stance == "finish" then return 0 end
  return spending.is_at_great_war(forces.me) and REST.great_war or #forces.posts >= LARGE and REST.large or 0
end

--- A measure of the troops that face it, which grows when they gather in one place.
local function pressure(facing)
  local sum = 0.0
  for _, province in ipairs(facing) do sum = sum + province.army * 1.0 * province.army end
  return math.sqrt(sum)
end

local function has_moved(forces, last, facing) return last.facing ~= #facing or last.held ~= #forces.me.provinces end

--- Whether it is resting from its last offensive.
---@param forces Forces
---@return boolean?
function pace.is_resting(forces)
  local last = forces.me.memory.offensive
  return last and not forces.must_strike and world.turn <= last.turn + turns_of_rest(forces)
end

--- Whether its last offensive came to nothing.
---@param me Land
---@return boolean?
function pace.is_stalled(me) return me.memory.offensive and me.memory.offensive.is_stalled end

---@param forces Forces
---@param facing Province[]
---@return boolean
function pace.is_offensive_due(forces, facing)
  local last = forces.me.memory.offensive
  if not last or forces.must_strike or world.turn >= last.turn + LULL then return true end
  if not last.is_stalled or last.stance ~= forces.stance or has_moved(forces, last, facing) then return true end
  -- An enemy that sets out to take free land can be intercepted.
  for _, march in ipairs(forces.hostile_marches) do
    if not march.to.owner then return true end
  end
  return false
end

--- Whether its guards need a thought in a turn with no offensive.
---@param forces Forces
---@param facing Province[]
---@return boolean
function pace.is_pressed(forces, facing)
  local last = forces.me.memory.offensive
  return has_moved(forces, last, facing) or pressure(facing) > GATHERING * last.pressure
    or forces.under_attack[1] ~= nil
end

--- Whether to bring up the rear in this offensive.
---@param forces Forces
---@return boolean
function pace.is_rear_due(forces)
  local memory = forces.me.memory
  if memory.brought_up and world.turn < memory.brought_up + LULL and turns_of_rest(forces) > 0 then return false end
  memory.brought_up = world.turn
  return true
end

---@param forces Forces
---@param facing Province[]
---@param has_attacked boolean
---@param moved integer The troops that are coming up.
function pace.note_offensive(forces, facing, has_attacked, moved)
  local me = forces.me
  me.memory.offensive = {
    turn = world.turn, stance = forces.stance, facing = #facing, held = #me.provinces, pressure = pressure(facing),
    is_stalled = not has_attacked and moved <= ON_THE_MOVE * me.army,
  }
end

--- For when the land is at peace.
---@param me Land
function pace.forget(me) me.memory.offensive, me.memory.brought_up = nil, nil end

return pace
