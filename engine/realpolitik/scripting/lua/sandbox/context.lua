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
  --- While a console line runs: what carries out its edits, and records them for replays.
  editor = false,
}

local Saved = {
  __close = function(saved)
    context.role, context.actor, context.commander, context.dice, context.reason = table.unpack(saved, 1, 5)
    context.editor = saved.editor
  end,
}

--- Keep it in a `<close>` variable, and all is put back as that goes out of scope.
function context.save()
  return setmetatable({
    context.role, context.actor, context.commander, context.dice, context.reason, editor = context.editor,
  }, Saved)
end

return context
