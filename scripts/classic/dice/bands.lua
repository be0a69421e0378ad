-- Laying chances out on the dice, so that one roll picks at most one of them.
--
-- [0, 1) is cut into 16 slots, and each row's band starts where its slot does. So a change to one
-- chance leaves every other row's rolls where they were. What does not fit its slot is laid into the
-- room left over, from the top down.

local SLOTS = 16
local WIDTH = 1 / SLOTS

local bands = {}

--- A row has a `slot` and a `chance`. Gives, for each slot, its pieces of [0, 1) as `{ row, from, to }`;
--- and the lowest roll to which anything overflowed.
function bands.lay_out(rows)
  local layout, filled = {}, {}
  for slot = 1, SLOTS do layout[slot] = {} end
  for _, row in ipairs(rows) do
    local from, inside = (row.slot - 1) * WIDTH, row.slot <= SLOTS and math.min(row.chance, WIDTH) or 0
    filled[row.slot] = inside
    if inside > 0 then table.insert(layout[row.slot], { row = row, from = from, to = from + inside }) end
  end

  local slot, top = SLOTS, 1
  for _, row in ipairs(rows) do
    local left = row.chance - filled[row.slot]
    while left > 0 and slot > 0 do
      local room = top - ((slot - 1) * WIDTH + (filled[slot] or 0))
      local taken = math.min(room, left)
      if taken > 0 then table.insert(layout[slot], { row = row, from = top - taken, to = top }) end
      left, top = left - taken, top - taken
      if taken == room then slot, top = slot - 1, (slot - 1) * WIDTH end
    end
  end
  return layout, top
end

--- The row on which the roll falls, if any.
function bands.find(layout, roll)
  local pieces = layout[roll * SLOTS // 1 + 1]
  for at = 1, #pieces do
    local piece = pieces[at]
    if roll >= piece.from and roll < piece.to then return piece.row end
  end
end

--- The rolls that fall on a row, or on any if none is given, each range as `{ from, to }`.
function bands.ranges(layout, row)
  local ranges = {}
  for _, pieces in ipairs(layout) do
    for _, piece in ipairs(pieces) do
      if piece.row == (row or piece.row) then ranges[#ranges + 1] = { piece.from, piece.to } end
    end
  end
  return ranges
end

return bands
