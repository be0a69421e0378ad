-- A land's own provinces, whoever occupies them, and how they hang together.

local realm = {}

--- The provinces of which it is the sovereign.
---@param land Land
---@return Province[]
function realm.provinces(land)
  local own = {}
  for _, holder in ipairs { land, table.unpack(land.enemies) } do
    for _, province in ipairs(holder.provinces) do
      if province.sovereign == land then own[#own + 1] = province end
    end
  end
  return own
end

--- Whether it is the land's capital, or its first capital and still its own.
---@param land Land
---@param province Province
---@return boolean
function realm.is_seat(land, province)
  return province.sovereign == land and (province == land.capital or province == land.home)
end

--- How many of a province's borders are with the land's own provinces, or with those in `gained`.
---@param land Land
---@param province Province
---@param gained table<Province, true>?
---@return integer
function realm.touches(land, province, gained)
  local count = 0
  for _, beside in ipairs(province.borders) do
    if beside.sovereign == land or gained and gained[beside] then count = count + 1 end
  end
  return count
end

--- All that a way by land joins to `start`. Adds them to `seen`, which it does not cross.
local function piece_of(start, seen, is_enough)
  local land, piece = start.sovereign, { start }
  seen[start] = true
  for _, province in ipairs(piece) do
    for _, beside in ipairs(province.borders) do
      if not seen[beside] and beside.sovereign == land then piece[#piece + 1], seen[beside] = beside, true end
    end
    if is_enough and is_enough() then break end
  end
  return piece
end

--- The provinces that a way by land joins to the land's seat.
---@param land Land
---@return table<Province, true>
function realm.mainland(land)
  local seen, seat = {}, land.home and land.home.sovereign == land and land.home or land.capital
  if seat then piece_of(seat, seen) end
  return seen
end

--- What the loss of a province would cut off from the largest piece of the rest.
---@param province Province
---@param gone table<Province, true>? Those that its sovereign has lost already.
---@return Province[]
function realm.cut_off(province, gone)
  local seen, sides = { [province] = true }, {}
  for lost in pairs(gone or {}) do seen[lost] = true end
  for _, beside in ipairs(province.borders) do
    if beside.sovereign == province.sovereign and not seen[beside] then sides[#sides + 1] = beside end
  end
  local function are_all_found()
    for _, side in ipairs(sides) do
      if not seen[side] then return false end
    end
    return true
  end
  local largest, rest = {}, {}
  for at, side in ipairs(sides) do
    -- Mostly the first search comes round to the other sides within a few steps, and can stop there.
    local piece = seen[side] and {} or piece_of(side, seen, at == 1 and are_all_found or nil)
    if #piece > #largest then largest, piece = piece, largest end
    table.move(piece, 1, #piece, #rest + 1, rest)
  end
  return rest
end

return realm
