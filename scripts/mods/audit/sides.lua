-- Who has fought on each side of each war, those who have left it included.

local sides = {}

---@class Roll
---@field side table<Land, "attackers"|"defenders">
---@field count integer
---@field leaders table<"attackers"|"defenders", Land>

-- By the war's number.
mod.storage.rolls = {}

--- A war of so many lands is a great one.
sides.GREAT = 4

local function enrol(war)
  local roll = mod.storage.rolls[war.id] or { side = {}, count = 0, leaders = {} }
  mod.storage.rolls[war.id] = roll
  for _, side in ipairs { "attackers", "defenders" } do
    roll.leaders[side] = war[side][1]
    for _, land in ipairs(war[side]) do
      roll.count = roll.count + (roll.side[land] and 0 or 1)
      roll.side[land] = side
    end
  end
end

local function enrol_wars_of(land)
  local seen = {}
  for _, enemy in ipairs(land.enemies) do
    local war = land:war(enemy)
    if not seen[war.id] then enrol(war) end
    seen[war.id] = true
  end
end

--- Empty for a war that ended before anything was known of it.
---@return Roll
function sides.of(number) return mod.storage.rolls[number] or { side = {}, count = 0, leaders = {} } end

--- The side that a land is not on, as `War` has it.
---@return Land[]
function sides.against(war, land)
  return sides.of(war.id).side[land] == "attackers" and war.defenders or war.attackers
end

for _, change in ipairs { "war_declared", "leader_changed" } do
  mod.on(change, function(event) enrol_wars_of(event.land) end)
end

mod.on("game_start", function()
  for _, land in ipairs(world.living) do enrol_wars_of(land) end
end)

return sides
