-- Parts of the checks' sentences.

local words = {}

local MOST_NAMED = 4

--- Such as "12,000".
function words.number(value)
  local digits = ("%d"):format(math.floor(value)):reverse():gsub("%d%d%d", "%0,")
  return (digits:reverse():gsub("^,", ""))
end

--- Such as "1 turn" or "3 turns".
function words.count(value, noun) return ("%s %s%s"):format(words.number(value), noun, value == 1 and "" or "s") end

--- Such as "a, b and c".
---@param parts string[]
function words.list(parts)
  if #parts < 2 then return parts[1] or "" end
  return ("%s and %s"):format(table.concat(parts, ", ", 1, #parts - 1), parts[#parts])
end

--- Such as "Aria and Borea". A long list ends in "3 more".
---@param pieces (Land|Province)[]
function words.names(pieces)
  local names, named = {}, #pieces > MOST_NAMED + 1 and MOST_NAMED or #pieces
  for at = 1, named do names[at] = pieces[at].name end
  if named < #pieces then names[named + 1] = ("%d more"):format(#pieces - named) end
  return words.list(names)
end

return words
