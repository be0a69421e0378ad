-- An AI's personalities: rows of weights, each weight a setting, and a land's `personality` picks the row.

local personalities = {}

local function refuse(message, ...) error(message:format(...), 0) end

---@class Personalities
---@field declare fun(name: string, row: table): table Checks a row, and gives what to hand to `mod.settings`.
---@field check fun() For `mods_loaded`, when the settings are final.
---@field complaint fun(me: Land): string? What is wrong with the land's `personality`, if anything.
---@field of fun(me: Land): table The land's row.

---@param ai string
---@param settings table The AI's own. Its `personality` serves for a land that names none.
---@param columns table Each weight's default.
---@param fault fun(column: string, value: any): string? What is wrong with a weight: " must be above 0".
---@return Personalities
function personalities.new(ai, settings, columns, fault)
  local self, known = {}, {}

  local function check_row(name, row)
    for column, value in pairs(row) do
      if not columns[column] then
        refuse("a personality has no weight '%s'%s", column, mod.hint(tostring(column), columns))
      end
      local wanted = type(columns[column])
      local wrong = type(value) ~= wanted and " must be a " .. wanted or fault(column, value)
      if wrong then refuse("%s.%s.%s%s", ai, name, column, wrong) end
    end
  end

  local function unknown(name)
    return not known[name] and ("%s has no personality '%s'%s"):format(ai, name, mod.hint(name, known)) or nil
  end

  function self.declare(name, row)
    if type(name) ~= "string" or type(row) ~= "table" then
      refuse("a personality needs a name and a row, as in %s.personality(NAME, { WEIGHT = VALUE })", ai)
    elseif rawget(settings, name) ~= nil then
      refuse("%s.%s exists already; change it with mod.set", ai, name)
    end
    check_row(name, row)
    known[name] = {}
    for column, default in pairs(columns) do known[name][column] = row[column] or default end
    return { [name] = known[name] }
  end

  function self.check()
    if unknown(settings.personality) then refuse("%s.personality: %s", ai, unknown(settings.personality)) end
    for name, row in pairs(known) do
      for column in pairs(columns) do row[column] = settings[name][column] end
      check_row(name, row)
    end
  end

  function self.complaint(me) return me.personality and unknown(me.personality) end

  function self.of(me) return known[me.personality or settings.personality] or error(self.complaint(me), 0) end

  return self
end

return personalities
