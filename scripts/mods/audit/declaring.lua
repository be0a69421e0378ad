-- The catalogue of checks and tricks, which the lab reads from this mod's storage.

local declaring = {}

mod.storage.catalogue = { check = {}, trick = {} }

--- Refuses a table that lacks a needed field, or has one that is unknown or of the wrong type.
---@param types table<string, string> By field. One that ends in `?` may be left out.
function declaring.expect(what, given, types)
  if type(given) ~= "table" then error(("%s needs a table"):format(what), 0) end
  for key in pairs(given) do
    if not types[key] then error(("%s has no field '%s'%s"):format(what, key, mod.hint(tostring(key), types)), 0) end
  end
  for key, wanted in pairs(types) do
    local kind, optional = wanted:match("(%a+)(%??)")
    local value = given[key]
    local is_right = type(value) == kind or kind == "land" and type(value) == "table" and pcall(world.land, value)
    if not is_right and not (value == nil and optional == "?") then
      error(("%s needs a %s as its '%s'"):format(what, kind, key), 0)
    end
  end
end

local declared = 0

--- A later one of the same name replaces the earlier, so that a name which we add breaks no mod.
---@param kind "check"|"trick"
function declaring.add(kind, name, entry)
  if type(name) ~= "string" or not name:find("^[%w_]+$") then
    error(("a %s's name is one word of letters, digits and _, not '%s'"):format(kind, tostring(name)), 0)
  end
  declared = declared + 1
  entry.position = declared
  mod.storage.catalogue[kind][name] = entry
end

return declaring
