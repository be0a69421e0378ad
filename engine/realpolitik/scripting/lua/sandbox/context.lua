-- What is running now, which decides what it may do.

---@alias Role "loading"|"preparing"|"starting"|"deciding"|"handling"|"asking"

return {
  ---@type Role
  role = "loading",
  --- The land whose AI is running.
  actor = false,
}
