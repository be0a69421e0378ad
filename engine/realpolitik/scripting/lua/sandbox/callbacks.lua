-- The functions that Python can ask to have run. It knows them by number.

local context = require "sandbox.context"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local stdlib = require "sandbox.stdlib"

local lands, check_metatables = mirror.lands, stdlib.check_metatables
local run, reply = guard.run, guard.reply

local callbacks = {}

local jobs, roles = {}, {}

--- `job` is called with the acting land, if any, and Python's argument. Its result must be plain.
---@param role Role
function callbacks.add(role, job)
  jobs[#jobs + 1] = function(land, argument)
    local result = job(land, argument)
    check_metatables()
    return result
  end
  roles[#jobs] = role
  return #jobs
end

--- True if it finished. A result waits in `guard.reply`, to be read once the memory cap is lifted.
function callbacks.invoke(number, land_index, argument)
  local land, role = lands[land_index], roles[number]
  context.role, context.actor = role, land or false
  if role == "asking" then mirror.shield_memories() end
  local ok, result = run(jobs[number], land, argument)
  reply.value = result or false
  return ok
end

return callbacks
