-- Values as a person would like to read them.

local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"

local WIDTH, DEEPEST, MOST_ENTRIES = 88, 5, 200

local function piece_name(value)
  local what = readonly.land_index[value] and "land" or readonly.province_index[value] and "province"
  return what and ("%s(%q)"):format(what, value.id)
end

local show

local function entries(value, depth)
  local ok, keys = pcall(ordered.keys, value)
  if not ok then return { "..." } end
  local shown, position = {}, 1
  for _, key in ipairs(keys) do
    if #shown == MOST_ENTRIES then
      shown[#shown + 1] = ("... (%d in all)"):format(#keys)
      break
    elseif value[key] ~= nil then
      local label = ""
      if key == position then
        position = position + 1
      else
        local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
        label = (is_name and key or "[" .. show(key, DEEPEST) .. "]") .. " = "
      end
      shown[#shown + 1] = label .. show(value[key], depth + 1)
    end
  end
  return shown
end

function show(value, depth)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) ~= "table" then return plain.tostring(value) end
  if depth > 0 and piece_name(value) then return piece_name(value) end
  if depth >= DEEPEST then return "{ ... }" end
  local shown = entries(value, depth)
  if #shown == 0 then return "{}" end
  local line = table.concat(shown, ", ")
  if #line + 2 * depth < WIDTH and not line:find("\n") then return "{ " .. line .. " }" end
  return "{\n  " .. table.concat(shown, ",\n"):gsub("\n", "\n  ") .. "\n}"
end

return function(value) return show(value, 0) end
