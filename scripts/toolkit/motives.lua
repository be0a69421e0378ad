-- One wish, for every AI: the three bundled ones, and any other that declares its decisions with decisions.lua.

local decisions = require "decisions"

local USAGE = 'write motives.add(decision, label, points, holds), as in motives.add("war", "religion", 80, '
  .. "function(me, other) return me.fields.faith ~= other.fields.faith end)"

local motives = {}

--- Add points to a decision of every AI, while your mod loads: 10 is a leaning, 50 a good reason, and 150 settles it.
---@param decision string
---@param label string
---@param points number
---@param holds fun(me: Land, subject: any, detail: any): boolean|number|nil Whether they count, or what share does.
function motives.add(decision, label, points, holds)
  if type(decision) ~= "string" or type(label) ~= "string" or type(points) ~= "number" or points - points ~= 0
    or type(holds) ~= "function" then
    error(USAGE, 0)
  end
  decisions.add_to_all(decision, label, function(...)
    local share = holds(...)
    -- Anything else that Lua takes for true, such as a land or a text, counts in full.
    return share and (type(share) == "number" and math.max(0, math.min(1, share)) or 1) * points
  end, math.max(0, points))
end

return motives
