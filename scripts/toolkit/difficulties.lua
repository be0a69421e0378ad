-- A difficulty belongs to the game: one that a mod adds has settings in every AI, whichever of them loads first.

local difficulties = {}

-- Each is { name, from }, oldest first. And the AIs' functions that make settings for one.
local added, listeners = {}, {}

--- Add a difficulty, while your mod loads. Each AI's settings for it start as those of another.
---@param name string
---@param from string? Default "standard".
function difficulties.add(name, from)
  local known = { easy = true, standard = true, hard = true, impossible = true }
  for _, difficulty in ipairs(added) do known[difficulty.name] = true end
  from = from or "standard"
  if not known[from] then
    error(("there is no difficulty '%s'%s"):format(tostring(from), mod.hint(tostring(from), known)), 0)
  elseif known[name] then
    error(("the difficulty '%s' exists already; change it with mod.set"):format(name), 0)
  end
  mod.difficulty(name)
  added[#added + 1] = { name = name, from = from }
  for _, listener in ipairs(listeners) do listener(name, from) end
end

--- Have a function called for each added difficulty, past and future.
---@param listener fun(name: string, from: string)
function difficulties.each_added(listener)
  listeners[#listeners + 1] = listener
  for _, difficulty in ipairs(added) do listener(difficulty.name, difficulty.from) end
end

--- Give an AI the settings `difficulty.NAME.KEY`, for the four difficulties and all that mods add.
---@param declare fun(defaults: table, copies: table?): table The AI's own `mod.settings`.
---@param rows table<string, table<string, number>> For `easy`, `standard`, `hard` and `impossible`.
---@return fun(): table<string, number> level Gives the row that is in force.
function difficulties.settings(declare, rows)
  local levels = declare { difficulty = rows }.difficulty
  difficulties.each_added(function(name, from)
    local row = {}
    for key in pairs(rows.standard) do row[key] = levels[from][key] end
    declare({ difficulty = { [name] = row } }, { ["difficulty." .. name] = "difficulty." .. from })
  end)
  return function() return rawget(levels, world.difficulty) or levels.standard end
end

return difficulties
