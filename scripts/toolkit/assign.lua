-- Which army takes which mission. An army takes at most one, and a target gets at most one.

local choose = require "choose"
local matching = require "matching"

local assign = {}

local SHORTLIST = 3
-- Joint missions make the search for the highest total exponential, so it stops after so many steps.
local MOST_STEPS = 200

---@class Mission: Option
---@field army any Usually the province in which it stands.
---@field partners any[]? The other armies of a joint attack.
---@field target any? Nil if any number of armies may do this.
---@field kind string?

local NONE = {}

local function by_score(a, b) return a.score > b.score end

local function ranked(missions, floor)
  local worthwhile = {}
  for _, mission in ipairs(missions) do
    if mission.score > floor and not mission.veto then worthwhile[#worthwhile + 1] = mission end
  end
  table.sort(worthwhile, by_score)
  return worthwhile
end

--- The armies and targets that are spoken for.
local function new_claims() return { armies = {}, targets = {} } end

local function is_free(claims, mission)
  if claims.armies[mission.army] or claims.targets[mission.target] then return false end
  for _, army in ipairs(mission.partners or NONE) do
    if claims.armies[army] then return false end
  end
  return true
end

local function claim(claims, mission)
  claims.armies[mission.army] = true
  if mission.target then claims.targets[mission.target] = true end
  for _, army in ipairs(mission.partners or NONE) do claims.armies[army] = true end
  return claims
end

local function still_free(claims, missions)
  local free = {}
  for _, mission in ipairs(missions) do
    if is_free(claims, mission) then free[#free + 1] = mission end
  end
  return free
end

--- Each army's best few missions of each kind, best first.
---@param missions Mission[]
---@param floor number? Default 0.
---@param keep integer? Default 3.
---@return Mission[]
function assign.shortlist(missions, floor, keep)
  local kept, counts = {}, {}
  for _, mission in ipairs(ranked(missions, floor or 0)) do
    local kind, count = mission.kind or "", counts[mission.army] or {}
    counts[mission.army], count[kind] = count, (count[kind] or 0) + 1
    if count[kind] <= (keep or SHORTLIST) then kept[#kept + 1] = mission end
  end
  return kept
end

--- A policy: the best mission, then the best that is still possible, and so on. The first wins a tie.
---@param missions Mission[]
---@param floor number? Default 0.
---@return Mission[] plan Best first.
function assign.best_first(missions, floor)
  local plan, claims = {}, new_claims()
  for _, mission in ipairs(ranked(missions, floor or 0)) do
    if is_free(claims, mission) then plan[#plan + 1], claims = mission, claim(claims, mission) end
  end
  return plan
end

--- The sum of the scores.
---@param plan Mission[]
---@return number
function assign.total(plan)
  local total = 0
  for _, mission in ipairs(plan) do total = total + mission.score end
  return total
end

--- The best plan if joint missions needed no partners, and a joint mission for which that matters.
local function hopeful_plan(missions)
  local edges, plan, uses = {}, {}, {}
  for at, mission in ipairs(missions) do
    edges[at] = { row = mission.army, column = mission.target or mission, weight = mission.score, mission = mission }
  end
  for at, edge in ipairs(matching(edges)) do
    plan[at], uses[edge.row] = edge.mission, 1
  end
  for _, mission in ipairs(plan) do
    for _, army in ipairs(mission.partners or NONE) do
      if uses[army] then return plan, mission end
      uses[army] = 1
    end
  end
  return plan
end

local function joined(list, more) return table.move(more, 1, #more, #list + 1, { table.unpack(list) }) end

--- A policy: the plan whose scores add up to the most. Exact, unless so many joint missions compete
--- that the search is cut short; even then it is never worse than `best_first`.
---@param missions Mission[]
---@return Mission[] plan Best first.
function assign.highest_total(missions)
  local best, steps = assign.best_first(missions), 0

  local function search(open, fixed)
    steps = steps + 1
    if steps > MOST_STEPS then return end
    local plan, disputed = hopeful_plan(open)
    if assign.total(fixed) + assign.total(plan) <= assign.total(best) then return end
    if not disputed then
      best = joined(fixed, plan)
      return
    end
    search(still_free(claim(new_claims(), disputed), open), joined(fixed, { disputed }))
    local others = {}
    for _, mission in ipairs(open) do others[#others + 1] = mission ~= disputed and mission or nil end
    search(others, fixed)
  end

  search(ranked(missions, 0), NONE)
  table.sort(best, by_score)
  return best
end

local function name_of(army) return type(army) == "table" and army.name or tostring(army) end

--- Show in `why` what was on offer and who does what. Does nothing unless it listens.
---@param me Land
---@param question string
---@param missions Mission[]
---@param plan Mission[]
---@param floor number?
function assign.report(me, question, missions, plan, floor)
  if not me.traced then return end
  choose.report(me, question, missions, plan, floor)
  local assignments = {}
  for at, mission in ipairs(plan) do
    local names = { name_of(mission.army) }
    for _, army in ipairs(mission.partners or NONE) do names[#names + 1] = name_of(army) end
    assignments[at] = { army = table.concat(names, " and "), mission = choose.label(mission), value = mission.score }
  end
  if #plan > 0 then me:note("assigns its armies", { assignments = assignments }) end
end

---@class Campaign
---@field missions fun(me: Land, made: Mission[]): Mission[] Each has an `act`.
---@field policy (fun(missions: Mission[]): Mission[])? Default `assign.best_first`.
---@field floor number? Default 0.
---@field keep integer? Missions of each kind for each army. Default 3.
---@field once boolean? Carry out the first plan whole: much quicker than planning again after each move.

--- Plan, make the best move, and plan again with the moves made held fixed, until none is left.
---@param me Land
---@param question string
---@param how Campaign
---@return Mission[] made
function assign.run(me, question, how)
  local policy, floor = how.policy or assign.best_first, how.floor or 0
  local made, claims = {}, new_claims()
  repeat
    local open = still_free(claims, how.missions(me, made))
    local plan = policy(assign.shortlist(open, floor, how.keep))
    local moves = how.once and plan or { plan[1] }
    assign.report(me, question, open, moves, floor)
    for _, mission in ipairs(moves) do
      made[#made + 1], claims = mission, claim(claims, mission)
      if mission.act then mission.act(me, mission) end
    end
  until how.once or #moves == 0
  return made
end

return assign
