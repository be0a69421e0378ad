-- Runs mods' code under a budget, and is the only way from Lua to Python.
--
-- Mods run in a coroutine. Hooks belong to one coroutine, so the mirror is updated unmetered and is
-- never left half done. And a dead coroutine keeps its stack, so that even running out of memory,
-- which calls no message handler, has a file and a line.

local plain = require "sandbox.plain"

local getinfo, sethook, pcall = debug.getinfo, debug.sethook, pcall
local create, resume, yield = coroutine.create, coroutine.resume, coroutine.yield

local MOST_FRAMES = 60
-- Instructions between two countings of a nested job.
local STEP = 1000
local OUT_OF_MEMORY = "not enough memory"
local SPARE_KILOBYTES = 6000

local guard = {}

--- Python's functions. Mods never see them.
guard.host = {}
--- Where Python leaves an answer: a string pushed as a result could pass the memory cap and abort.
guard.reply = { value = false, mistake = false, escaped = false }

--- The toolkit's files. A note or an order made through it is shown at the line that called it.
guard.helper_files = {}
--- Those, and the files of the bundled AIs.
guard.library_files = {}

local reply = guard.reply
local budget, spent = 0, 0
local worker, clerk, running, failure
-- By depth, the coroutines of nested jobs. Making them anew was most of the cost of a mod's `allowed`.
local understudies, supervisors, depth
-- Once set, nothing that a mod does can swallow it.
local fatal, fatal_frames

local function frames()
  local found = {}
  for level = 0, MOST_FRAMES do
    local info = getinfo(worker, level, "Sln")
    if not info then break end
    if info.source:sub(1, 1) == "@" then
      local name = info.what == "main" and "" or info.name
      found[#found + 1] = { file = info.source:sub(2), line = info.currentline, name = name }
    end
  end
  return found
end

local function rethrow() error(fatal, 0) end

--- End the callback with an error that cannot be caught.
local function stop(cause)
  if not fatal then
    fatal = cause
    sethook(worker)
    local ok, found = pcall(frames)
    fatal_frames = ok and found or nil
    -- A __close handler runs while pcall unwinds; give it next to nothing.
    sethook(worker, rethrow, "", 100)
  end
  rethrow()
end

local function over_budget() stop("instructions") end

--- Count work that the instruction hook cannot see.
function guard.charge(instructions)
  spent = spent + instructions
  if spent > budget then over_budget() end
end

--- As `charge`, for Python, which cannot stop a callback: its next call to Python does.
function guard.owe(instructions) spent = spent + instructions end

--- Pass on pcall's results, unless what it caught must not be caught.
function guard.caught(ok, ...)
  if fatal then rethrow() end
  if not ok and ... == OUT_OF_MEMORY then stop(OUT_OF_MEMORY) end
  return ok, ...
end

---@param lift function? Lifts the memory cap first: taking hold of a table argument allocates.
function guard.offer(name, python, cost, lift)
  guard.host[name] = function(...)
    spent = spent + cost
    if spent > budget then over_budget() end
    local ok, answered = true, nil
    if lift then ok, answered = pcall(lift) end
    if ok then ok, answered = pcall(python, ...) end
    if not ok or answered == false then
      if ok and reply.mistake then
        local mistake = reply.mistake
        reply.mistake = false
        error(mistake, 0)
      end
      -- Python raises Ctrl-C on entering a function, before any `try` there can catch it.
      if not ok then reply.escaped = answered end
      stop("host")
    end
    if answered then return reply.value end
  end
end

function guard.set_budget(instructions) budget = instructions end

local function serve(job, a, b)
  while true do
    job, a, b = yield((job(a, b)))
  end
end

local function assist(job, ...) return assist(yield(job(...))) end

local function assisted(ok, ...)
  if not ok then stop((...)) end
  return ...
end

--- Run a loop of the engine's own at twice the speed, where no hook counts. It must call no code of
--- a mod's, not even a metamethod, and must `charge` for its work.
function guard.unhooked(job, ...) return assisted(resume(clerk, job, ...)) end

--- Lua collects whenever its memory has doubled, which in a small game is every few turns. Let that wait.
function guard.pace_collector()
  collectgarbage("incremental", math.min(1000, 200 + 100 * SPARE_KILOBYTES // collectgarbage("count")))
end
guard.pace_collector()

local function supervise(job, a, b)
  while true do
    if not running then
      worker, clerk, running, fatal, fatal_frames = create(serve), create(assist), true, nil, nil
      understudies, supervisors, depth = {}, {}, 0
    end
    spent = 0
    sethook(worker, over_budget, "", budget)
    local ok, result = resume(worker, job, a, b)
    if not ok or fatal then running, failure, ok, result = false, result, false, nil end
    job, a, b = yield(ok, result)
  end
end

--- `guard.run(job, a, b)` calls the job with a fresh budget, and gives whether it finished, and its
--- result. The outer coroutine is for lupa, which calls back into the main one and takes whatever
--- is on its stack for results: `resume` leaves its argument there, and `wrap` leaves nothing.
guard.run = coroutine.wrap(supervise)

local function count_step() guard.charge(STEP) end

local function supervise_nested(job, a, b)
  while true do
    local outer, at = worker, depth
    worker = understudies[at] or create(serve)
    -- Most are over before the first step is counted.
    spent = spent + STEP
    sethook(worker, count_step, "", STEP)
    local ok, result = resume(worker, job, a, b)
    if not ok or fatal then failure, fatal_frames, ok, result = result, fatal_frames or frames(), false, nil end
    understudies[at], worker, depth = ok and worker or nil, outer, at - 1
    job, a, b = yield(ok, result)
  end
end

--- As `run`, inside a host call of a job that is running. It spends that job's budget.
function guard.nest(job, a, b)
  depth = depth + 1
  supervisors[depth] = supervisors[depth] or coroutine.wrap(supervise_nested)
  return supervisors[depth](job, a, b)
end

--- What stopped the last run. Python asks once it has lifted the memory cap.
function guard.fault()
  local message = type(failure) == "table" and rawget(failure, "message") or failure
  if type(message) ~= "string" then message = "error() was called with " .. plain.describe(failure) end
  return plain.copy { stopped_by = fatal, message = message, frames = fatal_frames or frames() }
end

--- "file:line" of the innermost mod code that is not in the files `except`. If it all is, the line
--- at the top level of a file says more than that of some helper, and comes with false.
function guard.where(except)
  local first, top_level
  for level = 2, MOST_FRAMES do
    local info = getinfo(level, "Sl")
    if not info then break end
    if info.source:sub(1, 1) == "@" then
      local file = info.source:sub(2)
      local place = file .. ":" .. info.currentline
      if not (except and except[file]) then return place, true end
      first = first or place
      top_level = top_level or info.what == "main" and place
    end
  end
  return top_level or first, false
end

return guard
