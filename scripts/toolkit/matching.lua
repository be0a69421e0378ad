-- The matching of greatest weight, by the Hungarian method. `assign.highest_total` is built on it.

--- Place one more row, along the cheapest chain of rows that each give up their column.
local function place(row, edges_of, holder, price, profit)
  local slack, reached_by, columns, settled, visited = {}, {}, {}, {}, {}
  local here, distance, column = row, 0
  repeat
    visited[#visited + 1] = { row = here, distance = distance }
    for _, edge in ipairs(edges_of[here]) do
      local to = edge.column
      local gap = distance + profit[here] + (price[to] or 0) - edge.weight
      if not slack[to] then columns[#columns + 1] = to end
      if not settled[to] and gap < (slack[to] or math.huge) then slack[to], reached_by[to] = gap, edge end
    end
    column = nil
    for _, other in ipairs(columns) do
      if not settled[other] and (not column or slack[other] < slack[column]) then column = other end
    end
    settled[column], distance = true, slack[column]
    here = holder[column] and holder[column].row
  until not here

  for _, visit in ipairs(visited) do profit[visit.row] = profit[visit.row] - (distance - visit.distance) end
  for _, other in ipairs(columns) do
    if settled[other] then price[other] = (price[other] or 0) + distance - slack[other] end
  end
  return column, reached_by
end

--- Of `edges`, each { row, column, weight }, the set worth most in which no two share a row or a column.
---@param edges table[]
---@return table[]
return function(edges)
  local rows, edges_of = {}, {}
  for _, edge in ipairs(edges) do
    if not edges_of[edge.row] then
      -- A column of its own, worth nothing, lets a row stay unmatched.
      rows[#rows + 1], edges_of[edge.row] = edge.row, { { row = edge.row, column = {}, weight = 0, idle = true } }
    end
    table.insert(edges_of[edge.row], edge)
  end

  local holder, held, price, profit = {}, {}, {}, {}
  for _, row in ipairs(rows) do
    profit[row] = 0
    local column, reached_by = place(row, edges_of, holder, price, profit)
    while column do
      local edge = reached_by[column]
      local given_up = held[edge.row]
      holder[column], held[edge.row] = edge, edge
      column = given_up and given_up.column
    end
  end

  local matched = {}
  for _, row in ipairs(rows) do
    if not held[row].idle then matched[#matched + 1] = held[row] end
  end
  return matched
end
