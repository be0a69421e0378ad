-- Loading mods, and their `require`. Python finds the files; nothing here can reach a disk.

local context = require "sandbox.context"
local environment = require "sandbox.environment"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local loaded_tables = require "sandbox.loaded_tables"
local mirror = require "mirror.mirror"
local missing_globals = require "sandbox.missing_globals"
local mod_api = require "api.mod_api"
local readonly = require "sandbox.readonly"
local sources = require "sandbox.sources"
local stdlib = require "sandbox.stdlib"

local host = guard.host

local loader = {}

local LOADING = {}

local environments, results, files_loaded = {}, {}, 0
local run_file

local function require_for(owner)
  local known = {}
  return function(name)
    name = expect.string(name, "require's argument")
    local standard = stdlib.libraries[name] and environments[owner][name] or missing_globals.stand_in(name)
    local found = known[name] or host.find_module(owner, name, standard ~= nil)
    if not found then return standard end
    known[name] = found
    if found.mod ~= owner and found.module ~= "init" and not environments[found.mod] then
      run_file(found.mod, "init")
    end
    return run_file(found.mod, found.module, found.name)
  end
end

--- Let `owner` require the mod `name`, and load that now, after whatever it depends on.
function loader.depend(owner, name)
  for _, each in ipairs(host.add_dependency(owner, name)) do run_file(each, "init") end
end

--- The functions that a mod gives the engine lead to its locals, which a save needs to know of.
local function noting_callbacks(owner, mod)
  local members = readonly.content(mod)
  for name, declare in next, members do
    if type(declare) == "function" and name ~= "emit" and name ~= "try" then
      members[name] = function(...)
        if context.role == "loading" then loaded_tables.hold(owner .. ":mod." .. name, ...) end
        return declare(...)
      end
    end
  end
  return mod
end

local function environment_of(owner)
  if not environments[owner] then
    environments[owner] = environment.new(owner, {
      world = mirror.readonly_world,
      mod = noting_callbacks(owner, mod_api.new(owner, host.mod_files(owner), loader.depend)),
      require = require_for(owner),
    })
    loaded_tables.hold(owner .. ":_G", environments[owner])
  end
  return environments[owner]
end

local function compile(owner, module)
  local file = host.read_module(owner, module)
  guard.helper_files[file.label], guard.library_files[file.label] = file.is_helper or nil, file.is_library or nil
  files_loaded = files_loaded + 1
  sources["@" .. file.label] = { mod = owner, module = module, number = files_loaded, text = file.text }
  local code, mode = file.bytecode or stdlib.without_weak_tables(file.text), file.bytecode and "b" or "t"
  local chunk, mistake = load(code, "@" .. file.label, mode, environment_of(owner))
  return chunk or error(mistake, 0), file.label
end

---@param name string? As it was required, which the file gets in `...`.
function run_file(owner, module, name)
  local key = owner .. "." .. module
  if results[key] == LOADING then
    error(("'%s' is still loading: files cannot require each other in a circle"):format(key), 0)
  elseif results[key] == nil then
    if context.role ~= "loading" then
      error(("require '%s' at the top level of the file: no file loads during play"):format(key), 0)
    end
    local chunk, label = compile(owner, module)
    results[key] = LOADING
    -- A file that fails inside a pcall is not still loading.
    local _ <close> = setmetatable({}, {
      __close = function()
        if results[key] == LOADING then results[key] = nil end
      end,
    })
    local result = chunk(name or module == "init" and owner or module, label)
    loaded_tables.hold(key .. ":return", result)
    if module == "init" then host.mod_loaded(owner) end
    results[key] = result == nil or result
  end
  return results[key]
end

loader.run_file = run_file

return loader
