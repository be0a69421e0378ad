-- The functions that Python can ask to have run. It knows them by number.

local context = require "sandbox.context"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local stdlib = require "sandbox.stdlib"

local lands, land_data, memories = mirror.lands, mirror.land_data, mirror.memories
local after_callback, reply = stdlib.after_callback, guard.reply

local callbacks = {}

local jobs, roles = {}, {}

--- `job` is called with the acting land, if any, and Python's argument. Its result must be plain.
---@param role Role
function callbacks.add(role, job)
  jobs[#jobs + 1] = function(land, argument)
    local result = job(land, argument)
    after_callback()
    return result
  end
  roles[#jobs] = role
  return #jobs
end

local staged

--- Hands over a table for the callback that is run next, which takes it with `staged`.
function callbacks.stage(values) staged = values end

function callbacks.staged() return staged end

local COMMANDS = { deciding = true, handling = true }
local LOOKS_AS_ITS_LAND = { deciding = true, starting = true }

--- True if it finished. A result waits in `guard.reply`, to be read once the memory cap is lifted.
local function invoker(run, is_nested)
  return function(number, land_index, argument)
    local land, role = lands[land_index], roles[number]
    context.role, context.actor, context.commander = role, land or false, COMMANDS[role] and land or false
    context.dice, context.reason, context.cause, context.editor = false, false, false, false
    if not is_nested then context.trial, context.is_guessing = false, false end
    context.viewer = LOOKS_AS_ITS_LAND[role] and land or context.is_guessing and context.viewer
    context.definition = false
    context.conceal()
    -- Every AI reads its memory, and here no hook slows the fetching.
    if role == "deciding" then context.expose(land_data[land_index], "memory", memories[land_index]) end
    local ok, result = run(jobs[number], land, argument)
    reply.value = result or false
    return ok
  end
end

callbacks.invoke = invoker(guard.run, false)
local invoke_nested = invoker(guard.nest, true)

--- As `invoke`, from a host function that a callback has called.
function callbacks.nest(...)
  local _ <close> = context.save()
  return invoke_nested(...)
end

return callbacks
