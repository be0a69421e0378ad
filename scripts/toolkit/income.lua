-- A `worth` made of reasons that are each counted in turns of a land's income, so that they fit any map.

local income = {}

--- The sum in gold. `why` shows each reason, under the words that follow.
---@param me Land
---@param reasons table<string, number|false> By label, turns of income.
---@param ... any As `me:note` takes them.
---@return integer gold
function income.in_gold(me, reasons, ...)
  local total, parts, each_turn = 0, {}, math.max(1, me.income)
  for label, turns in pairs(reasons) do
    local gold = math.floor((turns or 0) * each_turn + 0.5)
    total, parts[label] = total + gold, gold ~= 0 and gold or nil
  end
  if me.traced then
    local words = table.pack(...)
    words[words.n + 1] = parts
    me:note(table.unpack(words, 1, words.n + 1))
  end
  return total
end

return income
