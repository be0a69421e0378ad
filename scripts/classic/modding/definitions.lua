-- Checking what other mods give to extending.lua.

local definitions = {}

--- A copy of `definition`. Each field must be of a type listed for it; "nil" makes it optional.
function definitions.checked(what, name, definition, fields)
  if type(name) ~= "string" or type(definition) ~= "table" then
    error(("write classic.%s(name, { ... })"):format(what), 0)
  end
  local copy = {}
  for key, value in pairs(definition) do
    if not fields[key] then error(("classic.%s takes no '%s'%s"):format(what, key, mod.hint(key, fields)), 0) end
    copy[key] = value
  end
  for key, types in pairs(fields) do
    if not types:find(type(copy[key])) then
      error(("classic.%s's %s must be a %s, not %s"):format(what, key, types, type(copy[key])), 0)
    end
  end
  return copy
end

-- For each part of each thing, the place at which a mod last gave it.
local places = {}

local function mod_of(place) return place:match "^[^/:]*" end

--- The calling mod gives these parts of a thing. If another mod gave some of them, warn that it has lost.
function definitions.claim(what, name, parts)
  local place, lost = mod.caller(), {}
  for part in pairs(parts) do
    local key = ("%s %s %s"):format(what, name, part)
    local earlier = places[key]
    if earlier and mod_of(earlier) ~= mod_of(place) then
      lost[earlier] = (lost[earlier] and lost[earlier] .. ", " or "") .. part
    end
    places[key] = place
  end
  for earlier, listed in pairs(lost) do
    mod.warn(("two mods replace the classic %s '%s' (%s): %s wins over %s, as it loads later")
      :format(what, name, listed, place, earlier))
  end
end

return definitions
