-- What mods' motives, and the promises that a land has made, do to an AI that goes by chances.
--
-- They give points. 50 points triple a chance and -50 cut it to a third. At 150 either way, the matter is settled.

local choose = require "toolkit.choose"
local decisions = require("toolkit.decisions").new("classic")
local promises = require "toolkit.promises"

local SETTLED, POINTS_TO_DOUBLE = require("toolkit.decisions").SETTLED, 25

local wishes = { decisions = decisions }

local function factor_of(points)
  return points >= 0 and 1 + points / POINTS_TO_DOUBLE or 1 / (1 - points / POINTS_TO_DOUBLE)
end

local function strongest(motives, sign, me, subject, detail)
  local label, to_beat = nil, 0
  for _, motive in ipairs(motives) do
    local points = sign * (motive.value(me, subject, detail) or 0)
    if points > to_beat then label, to_beat = motive.label, points end
  end
  return label
end

--- The sum of the motives for a deed, shown in `why`, and the label of the strongest on that side.
---@param decision string
---@param me Land
---@param subject Land|Province
---@param detail any
---@return number points
---@return string? label
function wishes.points(decision, me, subject, detail)
  local promised, promise = promises.points(decision, me, subject, detail)
  local motives = decisions[decision]
  if not motives[1] then return promised, promise end
  local points, terms = choose.weigh(me, motives, subject, detail)
  if points == 0 then return promised, promise end
  me:note("has motives about", subject, { options = { { label = decision, score = points, terms = terms } } })
  points = points + promised
  return points, strongest(motives, points < 0 and -1 or 1, me, subject, detail) or promise
end

--- The motive that rules a deed out, if one does.
---@return string?
function wishes.objection(decision, me, subject, detail)
  local points, label = wishes.points(decision, me, subject, detail)
  return points <= -SETTLED and label or nil
end

--- Whether a decision's motives could ever add up to enough to call for a deed.
function wishes.could_urge(decision) return decisions[decision].most >= SETTLED end

--- The motive that calls for a deed whatever the dice say, if one does.
---@return string?
function wishes.urge(decision, me, subject, detail)
  if not wishes.could_urge(decision) then return nil end
  local points, label = wishes.points(decision, me, subject, detail)
  return points >= SETTLED and label or nil
end

--- A habit's chance, as the motives leave it; and the motive that has settled the matter, if one has.
---@return number chance
---@return string? label
function wishes.chance(chance, decision, me, subject, detail)
  local points, label = wishes.points(decision, me, subject, detail)
  if math.abs(points) >= SETTLED then return points > 0 and 1 or 0, label end
  return math.min(1, chance * factor_of(points))
end

-- A war for which a mod gives a ground costs no reputation, and that is a good reason for it.
local A_GROUND = {
  label = "a just cause",
  most = 50,
  value = function(me, other) return world.grounds[me:has_ground(other) or ""] and 50 end,
}

--- Make each motive a multiplier, which all the actions of its decision share.
function wishes.multiply(actions)
  if next(world.grounds) then table.insert(decisions.war, A_GROUND) end
  local multipliers = {}
  for _, action in pairs(actions) do
    for _, motive in ipairs(action.decision and decisions[action.decision] or {}) do
      multipliers[motive] = multipliers[motive] or {
        label = motive.label,
        place = motive.place,
        factor = function(me, other) return factor_of(motive.value(me, other) or 0) end,
        most = motive.most < math.huge and factor_of(motive.most) or nil,
      }
      table.insert(action.multipliers, multipliers[motive])
    end
  end
end

return wishes
