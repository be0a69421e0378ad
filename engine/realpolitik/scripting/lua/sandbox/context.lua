-- What is running now, which decides what it may do.

---@alias Role "loading"|"preparing"|"starting"|"deciding"|"handling"|"asking"

local context = {
  ---@type Role
  role = "loading",
  --- The land for which it runs, and the one whose orders it may give.
  actor = false,
  commander = false,
  --- Inside a mod's order, or a question about one: the state of `math.random`, and the order's reason.
  dice = false,
  reason = false,
  --- Inside the outcome of a decision: its event, which is the cause of whatever is emitted.
  cause = false,
  --- While a console line runs: what carries out its edits, and records them for replays.
  editor = false,
  --- Inside `mod.try`: how far each mod's `math.random` has got, since that must not last.
  trial = false,
}

local Saved = {
  __close = function(saved)
    context.role, context.actor, context.commander, context.dice, context.reason = table.unpack(saved, 1, 5)
    context.cause, context.editor, context.trial = table.unpack(saved, 6, 8)
  end,
}

--- Keep it in a `<close>` variable, and all is put back as that goes out of scope.
function context.save()
  return setmetatable({
    context.role, context.actor, context.commander, context.dice, context.reason,
    context.cause, context.editor, context.trial,
  }, Saved)
end

return context
