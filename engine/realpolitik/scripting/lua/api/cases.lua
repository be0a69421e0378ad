-- A mod's test_*.lua files: finding their cases, and what the cases assert with.

local callbacks = require "sandbox.callbacks"
local expect = require "api.expect"
local inspect = require "api.inspect"
local loader = require "sandbox.loader"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local stdlib = require "sandbox.stdlib"

local cases = {}

local DEEPEST = 32

local function is_container(value)
  return type(value) == "table" and not readonly.land_index[value] and not readonly.province_index[value]
end

local function same(a, b, depth)
  if a == b then return true end
  if not (is_container(a) and is_container(b)) or depth > DEEPEST then return false end
  local others = {}
  for key, item in ordered.pairs(b) do others[key] = item end
  for key, item in ordered.pairs(a) do
    if not same(item, others[key], depth + 1) then return false end
    others[key] = nil
  end
  return next(others) == nil
end

local helpers = {}

function helpers.assert_equal(actual, expected)
  if not same(actual, expected, 0) then
    error(("expected %s, but got %s"):format(inspect(expected), inspect(actual)), 0)
  end
end

function helpers.assert_near(actual, expected, tolerance)
  tolerance = expect.number(tolerance or 1e-9, "the tolerance")
  if math.abs(expect.number(actual, "the value") - expect.number(expected, "the expected value")) > tolerance then
    error(("expected %s, give or take %s, but got %s"):format(expected, tolerance, actual), 0)
  end
end

function helpers.assert_error(action, text)
  local finished, message = stdlib.basics.pcall(expect["function"](action, "assert_error's first argument"))
  if finished then error("expected an error, but there was none", 0) end
  message = plain.tostring(message)
  if text and not message:find(text, 1, true) then
    error(("expected an error with %s, but got %s"):format(inspect(text), inspect(message)), 0)
  end
end

local found, added = {}, {}

local function add(name, action)
  if type(action) == "function" and not added[action] then
    added[action] = true
    local line = debug.getinfo(action, "S").linedefined
    found[#found + 1] = { name = plain.text(name), line = line, action = action, number = #found + 1 }
  end
end

function helpers.test(name, action)
  expect.loading("test")
  added[expect["function"](action, "a test")] = nil
  add(expect.string(name, "a test's name"), action)
end

local owner, file, globals_file

--- `globals` names a module of the mod that returns its `_G`.
function cases.stage(mod, module, globals) owner, file, globals_file = mod, module, globals end

cases.load = callbacks.add("loading", function()
  local globals = readonly.content(loader.run_file(owner, globals_file))
  local before = {}
  for name, helper in next, helpers do rawset(globals, name, helper) end
  for name in next, globals do before[name] = true end
  local returned = loader.run_file(owner, file)
  for name, value in ordered.pairs(globals) do
    if not before[name] and type(name) == "string" and name:find("^test_") then add(name, value) end
  end
  for name, value in ordered.pairs(type(returned) == "table" and returned or {}) do
    add(plain.tostring(name), value)
  end
  table.sort(found, function(a, b) return a.line < b.line or a.line == b.line and a.number < b.number end)
  local listed = {}
  for at, case in ipairs(found) do listed[at] = { name = case.name, line = case.line } end
  return listed
end)

-- As a handler, so that a case can stage the world with world.edit.
cases.run = callbacks.add("handling", function(_, number)
  if found[number].action() == false then error("the test returned false", 0) end
end)

return cases
