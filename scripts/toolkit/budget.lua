-- The set of attacks and defences worth the most for the troops at hand: a knapsack.

local choose = require "choose"

local budget = {}

-- With more part-filled knapsacks than this, an even sample of them goes on, and the result may fall short.
local MOST_KEPT = 1024

---@class Need: Option
---@field troops integer What it takes.
---@field target any? Needs with the same target are alternatives: at most one is met.

--- A frontier lists, by rising cost, the sets that no cheaper set is worth as much as.
--- This one has the sets of `frontier`, and those of `base` with `need` added.
local function merged(frontier, base, need, limit)
  local result, worth, old, new = {}, -1, 1, 1
  while true do
    local kept, grown = frontier[old], base[new]
    local cost = grown and grown.troops + need.troops
    if cost and cost <= limit and (not kept or cost < kept.troops) then
      local score = grown.score + need.score
      if score > worth then
        result[#result + 1], worth = { troops = cost, score = score, need = need, rest = grown }, score
      end
      new = new + 1
    elseif kept then
      if kept.score > worth then result[#result + 1], worth = kept, kept.score end
      old = old + 1
    else
      return result
    end
  end
end

local function thinned(frontier)
  if #frontier <= MOST_KEPT then return frontier end
  local sample = {}
  for at = 0, MOST_KEPT - 1 do sample[at + 1] = frontier[1 + at * (#frontier - 1) // (MOST_KEPT - 1)] end
  return sample
end

local function alternatives(needs, limit)
  local groups, by_target = {}, {}
  for _, need in ipairs(needs) do
    if need.score > 0 and need.troops <= limit and not need.veto then
      local key = need.target or need
      if not by_target[key] then
        by_target[key] = {}
        groups[#groups + 1] = by_target[key]
      end
      table.insert(by_target[key], need)
    end
  end
  return groups
end

--- The needs to meet, in the order given.
---@param needs Need[]
---@param troops integer
---@return Need[] met
---@return number score Their sum.
function budget.best(needs, troops)
  local frontier = { { troops = 0, score = 0 } }
  for _, group in ipairs(alternatives(needs, troops)) do
    local base = frontier
    for _, need in ipairs(group) do frontier = merged(frontier, base, need, troops) end
    frontier = thinned(frontier)
  end

  local set, taken, met = frontier[#frontier], {}, {}
  while set.need do taken[set.need], set = true, set.rest end
  for _, need in ipairs(needs) do met[#met + 1] = taken[need] and need or nil end
  return met, frontier[#frontier].score
end

--- `budget.best`, shown in `why`.
---@param me Land
---@param question string
---@param needs Need[]
---@param troops integer
---@return Need[] met
---@return number score
function budget.spend(me, question, needs, troops)
  local met, score = budget.best(needs, troops)
  if me.traced then choose.report(me, ("%s, with %s troops"):format(question, choose.figure(troops)), needs, met) end
  return met, score
end

return budget
