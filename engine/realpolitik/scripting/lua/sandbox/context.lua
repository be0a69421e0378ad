-- What is running now, which decides what it may do and what it may see.

---@alias Role "loading"|"preparing"|"starting"|"deciding"|"handling"|"asking"

local context = {
  ---@type Role
  role = "loading",
  --- The land for which it runs, and the one whose orders it may give.
  actor = false,
  commander = false,
  --- The land whose knowledge it reads. Without one it sees everything.
  viewer = false,
  --- Inside a mod's order, or a question about one: the state of `math.random`, and the order's reason.
  dice = false,
  reason = false,
  --- Inside the outcome of a decision: its event, which is the cause of whatever is emitted.
  cause = false,
  --- Inside a `worth`: the `mod` and the `place` of what it belongs to.
  definition = false,
  --- While a console line runs: what carries out its edits, and records them for replays.
  editor = false,
  --- Inside `mod.try`: how far each mod's `math.random` has got, since that must not last.
  trial = false,
  --- Whether the viewer is asking about another land, so that mods' rules must go by what it knows.
  is_guessing = false,
}

-- Pairs of a table and a key.
local exposed, count = {}, 0

--- Keep a value in the mirror for as long as the role and the viewer stay as they are.
function context.expose(data, key, value)
  data[key], exposed[count + 1], exposed[count + 2], count = value, data, key, count + 2
  return value
end

--- Whoever changes the role or the viewer calls this.
function context.conceal()
  for at = 1, count, 2 do exposed[at][exposed[at + 1]] = nil end
  count = 0
end

local Saved = {
  __close = function(saved)
    context.role, context.actor, context.commander, context.viewer, context.dice, context.reason, context.cause,
      context.definition, context.editor, context.trial, context.is_guessing = table.unpack(saved)
    if count > 0 then context.conceal() end
  end,
}

--- Keep it in a `<close>` variable, and all is put back as that goes out of scope.
function context.save()
  if count > 0 then context.conceal() end
  return setmetatable({
    context.role, context.actor, context.commander, context.viewer, context.dice, context.reason, context.cause,
    context.definition, context.editor, context.trial, context.is_guessing,
  }, Saved)
end

return context
