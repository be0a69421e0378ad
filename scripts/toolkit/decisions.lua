-- An AI's decisions by public name, so that other mods can add motives to them.
-- A motive gives points: 10 is a leaning, 50 a good reason, and 150 settles the matter.

local choose = require "choose"

-- More points than this decide nothing more, and their sum could overflow.
local MOST_POINTS = 1000000000
local SETTLED = 150

-- The decisions of the bundled AIs. A mod may add a motive to any, whether or not an AI that has it is loaded.
local STANDARD = {
  "war", "peace", "pact", "alliance", "call", "join_war", "demand", "comply", "deal", "submit", "submission", "revolt",
  "guarantee", "coalition", "gift", "back", "intervene",
  "attack", "defend", "recruit", "settle", "build", "research", "adopt",
}

local decisions = { SETTLED = SETTLED }

local has_loaded = false
mod.on("mods_loaded", function() has_loaded = true end)

--- The motives that mods have added to one decision. With none, `decision[1]` is nil.
---@class Decision
---@field [integer] Motive
---@field most number The most points that they can add up to. Without a known limit, `math.huge`.
local Decision = {}
Decision.__index = Decision

--- By name, the motives that were added for every AI.
---@type table<string, Decision>
decisions.shared = {}

-- By name, the decisions that such a motive is added to: the shared one, and each AI's.
local declared = {}

local function add(decision, motive) decision[#decision + 1], decision.most = motive, decision.most + motive.most end

--- A further decision of that name, with the motives that have been added for every AI so far.
local function declare(name)
  local decision = setmetatable({ most = 0 }, Decision)
  for _, motive in ipairs(decisions.shared[name] or {}) do add(decision, motive) end
  declared[name] = declared[name] or {}
  table.insert(declared[name], decision)
  return decision
end

for _, name in ipairs(STANDARD) do decisions.shared[name] = declare(name) end

--- What mods' motives add up to.
---@param me Land
---@param ... any Passed to each motive after `me`.
---@return number
function Decision:points(me, ...) return self[1] and choose.tally(me, self, ...) or 0 end

--- False if mods' motives settle the matter against it. Ask before doing the same thing by another route.
---@param me Land
---@param ... any Passed to each motive after `me`.
---@return boolean
function Decision:allows(me, ...) return self:points(me, ...) > -SETTLED end

--- Whether mods' motives settle the matter in its favour.
---@param me Land
---@param ... any Passed to each motive after `me`.
---@return boolean
function Decision:insists(me, ...) return self:points(me, ...) >= SETTLED end

--- Add mods' motives to an option that has its score.
---@param me Land
---@param option Option
---@param scale number What a point adds to the score.
---@param ... any Passed to each motive after `me`.
---@return number points
function Decision:sway(me, option, scale, ...)
  local points, terms = choose.tally(me, self, ...)
  if terms and terms[1] then
    option.terms = option.terms or { { label = "its own merit", value = option.score } }
    for _, term in ipairs(terms) do
      term.value, option.terms[#option.terms + 1] = term.value * scale, term
    end
  end
  option.score = option.score + points * scale
  return points
end

--- The factor by which mods' motives change an amount, at a percent for each point. `why` shows it.
---@param me Land
---@param amount string What it is, in words.
---@return number
function Decision:factor(me, amount)
  if not self[1] then return 1 end
  local option = { label = "percent of the usual", score = 100 }
  if self:sway(me, option, 1) ~= 0 then choose.report(me, "weighs " .. amount, { option }, { option }) end
  return math.max(0, option.score) / 100
end

--- The lands that an AI would think of, and after them any other that mods' motives favour.
---@param me Land
---@param usual Land[]
---@param among (fun(me: Land): Land[])? Where to look. Default: every living land.
---@return Land[]
function Decision:widen(me, usual, among)
  if self.most == 0 then return usual end
  local found, seen = {}, { [me] = true }
  for at, other in ipairs(usual) do found[at], seen[other] = other, true end
  for _, other in ipairs(among and among(me) or world.living) do
    if not seen[other] and self:points(me, other) > 0 then found[#found + 1] = other end
  end
  return found
end

local function checked(label, place, value)
  return function(...)
    local points = value(...)
    if not points then return nil end
    if type(points) ~= "number" or points - points ~= 0 then
      local given = type(points) == "number" and "an infinite or undefined one" or "a " .. type(points)
      error(("%s: the motive '%s' must give a number of points or nil, not %s"):format(place, label, given), 0)
    end
    return math.max(-MOST_POINTS, math.min(points, MOST_POINTS))
  end
end

local function new_motive(label, value, most)
  if has_loaded then error("add a motive while the mod loads: move this to the top level of the file", 0) end
  local place = mod.caller()
  return { label = label, place = place, value = checked(label, place, value), most = most or math.huge }
end

local function unknown(who, name, known, names)
  local hint = mod.hint(name, known)
  error(("%s decision '%s'%s"):format(who, name,
    hint:find("did you mean") and hint or "; the decisions are " .. table.concat(names, ", ")), 0)
end

--- Add a motive to every AI that has the decision, or comes to have it. `motives.add` is the way for a mod to call it.
---@param name string
---@param label string
---@param value fun(me: Land, subject: any, detail: any): number?
---@param most number? The most that it gives.
function decisions.add_to_all(name, label, value, most)
  local motive = new_motive(label, value, most)
  if not declared[name] then unknown("there is no", name, declared, STANDARD) end
  for _, decision in ipairs(declared[name]) do add(decision, motive) end
end

--- Declare an AI's decisions, while its mod loads.
---@param ai string
---@param names string[]? Default: all those of the bundled AIs.
---@return table<string, Decision> decisions By name, and `motive`: the function to hand to other mods.
function decisions.new(ai, names)
  local by_name = {}
  names = names or STANDARD
  for _, name in ipairs(names) do
    decisions.shared[name] = decisions.shared[name] or declare(name)
    by_name[name] = declare(name)
  end

  ---@param name string
  ---@param label string
  ---@param value fun(me: Land, subject: any, detail: any): number?
  local function motive(name, label, value)
    if type(name) ~= "string" or type(label) ~= "string" or type(value) ~= "function" then
      error(('a motive needs a decision, a label and a function, as in %s.motive("war", "religion", '
        .. "function(me, other) return 80 end)"):format(ai), 0)
    end
    local added = new_motive(label, value)
    add(by_name[name] or unknown(ai .. " has no", name, by_name, names), added)
  end

  return setmetatable({ motive = motive }, { __index = by_name })
end

return decisions
