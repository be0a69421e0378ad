-- Mobilise: an army takes turns to raise, so it is raised before it is needed, in every barracks.

local levy = require "toolkit.levy"
local strength = require "toolkit.strength"
local terrain = require "toolkit.terrain"
local choose_kind = require "choose_kind"
local decisions = require "decisions"
local recruiting = require "recruiting"
local settings = require "settings"
local take_sides = require "diplomacy.take_sides"

-- It builds barracks until they could raise what it wants in so many turns.
local TURNS_TO_ARM = 2
-- In war it wants this many times the troops that it faces, and while an attack waits for them, this much more.
local WAR_LEAD, GROWTH = 1.5, 1.25
-- An army may outgrow the income by what the treasury could pay for so many turns.
local DEFICIT_TURNS = 20
-- So small a share of its army is not worth the orders.
local TRIFLE = 0.08
-- A neighbour is arming if its recent recruits are this share of its army.
local ARMING = 0.2
-- While no neighbour alarms it, it looks at them once in so many turns.
local WATCH_INTERVAL = 2

local count = mod.counter("techniques", "mobilise")

local mobilise = {}

--- Raise the army toward a size, as fast as gold and barracks allow.
---@param me Land
---@param wanted number
---@param near Province? Where they are wanted. Without it, no barracks are built.
---@param reason string?
function mobilise.to(me, wanted, near, reason)
  wanted = math.min(wanted, recruiting.army_for(me, 1 + me.gold / (DEFICIT_TURNS * math.max(1, me.income))))
  local function lacking() return math.min(wanted - me.army, recruiting.affordable(me, me.gold)) end
  if lacking() < math.max(world.rules.troop_unit, TRIFLE * me.army) then return end
  for _, site in ipairs(near and levy.sites(me, lacking() / TURNS_TO_ARM) or {}) do
    if me.gold < 2 * me:price("barracks", site) or not recruiting.build_barracks(me, site) then break end
  end
  local raised = levy.raise(me, lacking(), near, reason, choose_kind)
  if raised > 0 then
    count()
    me:note("mobilises", { raised = raised, wanted = math.floor(wanted), reason = reason })
  end
end

---@param me Land
---@param near Province?
---@param is_short boolean Whether an attack waits for troops.
function mobilise.for_war(me, near, is_short)
  if not settings.use.mobilise then return end
  local faced = 0
  for _, enemy in ipairs(me.enemies) do faced = faced + strength.of(enemy, strength.AT_ONCE) / #enemy.enemies end
  local wanted = math.max(WAR_LEAD * faced, is_short and GROWTH * me.army or 0)
  mobilise.to(me, wanted * decisions.recruit:factor(me, "the size of its army"), near, "the war")
end

local function is_massing(me, other)
  if other.enemies[1] or other.arming < ARMING * other.army or other.army <= me.army then return false end
  local _, facing = terrain.front(me, { other })
  local massed = 0
  for _, province in ipairs(facing) do massed = massed + province.army end
  return 2 * massed > math.max(me.army, other.army / 2)
end

--- Whether it has a larger army, and their alliance has ended and left only the notice to run.
local function has_given_notice(me, other)
  return other.army > me.army and not other.enemies[1]
    and me:relation_ends(other) - me:relation_since(other) <= world.rules.treaty_notice
end

local function alarming_neighbour(me)
  for _, other in ipairs(me.neighbours) do
    local relation = me:relation(other)
    if relation == "neutral" and is_massing(me, other) or relation == "pact" and has_given_notice(me, other) then
      return other
    end
  end
end

--- The land that it may soon have to fight, by no plan of its own.
---@param me Land
---@return Land?
function mobilise.danger(me)
  if not settings.use.mobilise then return nil end
  local opponent, memory = take_sides.opponent(me), me.memory
  if opponent or not memory.is_wary and (world.turn + #me.id) % WATCH_INTERVAL ~= 0 then return opponent end
  opponent = alarming_neighbour(me)
  memory.is_wary = opponent and true
  return opponent
end

return mobilise
