-- Greed's known faults, each with the veto that repairs it, and the stages in which `dynamic` applies them.
-- `strict` applies them all, always, with the parameters given here.

local battle = require "toolkit.battle"
local terrain = require "toolkit.terrain"
local power = require "power"

local vetoes = {}

local function veto(name, parameters, rejects)
  vetoes[#vetoes + 1] = { name = name, parameters = parameters, rejects = rejects }
end

local function is(suggestion, name) return suggestion.action.name == name end

--- Whether one of our armies is on its way there, or stands beside it and is `margin` times the natives.
local function is_ours_for_the_taking(me, province, margin)
  for _, own in ipairs(terrain.borders[province]) do
    if own.owner == me and own.army >= margin * battle.needed(me, province, nil, nil, own.modifiers.attack) then
      return true
    end
  end
  for _, march in ipairs(world.marches) do
    if march.land == me and march.to == province then return true end
  end
  return false
end

-- Greed spends each turn's gold on small things, and never has the price of a better one.
veto("save for a colony", { turns = 4 }, function(me, suggestion, parameters, board)
  local colony = board:best("colony")
  return colony and colony.score > suggestion.score and colony.price > me.gold
    and colony.price <= me.gold + parameters.turns * (me.income - me.upkeep)
    and not is_ours_for_the_taking(me, colony.place, 2)
end)

-- It buys land that its troops could have had for far less.
veto("the army can take it", { margin = 2 }, function(me, suggestion, parameters)
  return is(suggestion, "colony") and is_ours_for_the_taking(me, suggestion.place, parameters.margin)
end)

-- It digs mines that add little or nothing to its income.
veto("slow to pay back", { turns = 30 }, function(_, suggestion, parameters)
  if not is(suggestion, "mine") then return false end
  local richness, mines = suggestion.place.richness, suggestion.place.buildings.mine
  local gain = richness * (3 + mines) // 2 - richness * (2 + mines) // 2
  return suggestion.price > gain * parameters.turns
end)

-- It buys a lab before it can spare the gold.
veto("income before labs", { turns = 1 }, function(me, suggestion, parameters)
  return is(suggestion, "lab") and suggestion.price > (me.income - me.upkeep) * parameters.turns
end)

-- It builds for the enemy.
veto("about to be lost", { ratio = 50 }, function(_, suggestion, parameters, board)
  local threat = board.context.threats[suggestion.place]
  return threat and power.ratio(power.of(suggestion.place.army), threat) < parameters.ratio
end)

-- It goes on digging while its army is too small.
veto("troops first", {}, function(_, suggestion, _, board)
  return not is(suggestion, "troops") and not is(suggestion, "fort") and board:best("troops") ~= nil
end)

local function turns_left() return world.horizon - world.turn end

local stages = {
  {
    name = "last turns", -- nothing has time to pay back, so saving is of no use
    when = function() return turns_left() >= 0 and turns_left() < 10 end,
    vetoes = { ["about to be lost"] = true },
  },
  {
    name = "war",
    when = function(me) return #me.enemies > 0 end,
    vetoes = { ["about to be lost"] = true, ["troops first"] = true, ["the army can take it"] = true },
  },
  {
    name = "expansion",
    when = function(me) return #terrain.frontier(me) > 0 end,
    vetoes = {
      ["save for a colony"] = true,
      ["the army can take it"] = true,
      ["slow to pay back"] = { turns = 15 },
      ["income before labs"] = true,
    },
  },
  {
    name = "peace", -- gold in hand deters the envious, and poor mines can wait
    vetoes = { ["slow to pay back"] = { turns = 15 } },
  },
}

return { all = vetoes, stages = stages }
