-- Loading mods, and their `require`. Python finds the files; nothing here can reach a disk.

local context = require "sandbox.context"
local environment = require "sandbox.environment"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local mod_api = require "api.mod_api"

local host = guard.host

local loader = {}

local LOADING = {}

local environments, results = {}, {}
local run_file

local function require_for(owner)
  return function(name)
    local found = host.find_module(owner, expect.string(name, "require's argument"))
    if found.mod ~= owner and found.module ~= "init" and not environments[found.mod] then
      run_file(found.mod, "init")
    end
    return run_file(found.mod, found.module)
  end
end

--- Let `owner` require the mod `name`, and load that now, after whatever it depends on.
function loader.depend(owner, name)
  for _, each in ipairs(host.add_dependency(owner, name)) do run_file(each, "init") end
end

local function environment_of(owner)
  environments[owner] = environments[owner] or environment.new(owner, {
    world = mirror.readonly_world,
    mod = mod_api.new(owner, host.mod_files(owner), loader.depend),
    require = require_for(owner),
  })
  return environments[owner]
end

function run_file(owner, module)
  local key = owner .. "." .. module
  if results[key] == LOADING then
    error(("'%s' is still loading: files cannot require each other in a circle"):format(key), 0)
  elseif results[key] == nil then
    if context.role ~= "loading" then
      error(("require '%s' at the top level of the file: no file loads during play"):format(key), 0)
    end
    local file = host.read_module(owner, module)
    guard.helper_files[file.label] = file.is_helper or nil
    local mode = file.bytecode and "b" or "t"
    local chunk, mistake = load(file.bytecode or file.text, "@" .. file.label, mode, environment_of(owner))
    if not chunk then error(mistake, 0) end
    results[key] = LOADING
    local result = chunk(module)
    if module == "init" then host.mod_loaded(owner) end
    results[key] = result == nil or result
  end
  return results[key]
end

loader.run_file = run_file

return loader
