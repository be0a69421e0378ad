-- Raising troops when each barracks can raise only so many in a turn.

local muster = require "muster"
local terrain = require "terrain"

local MOST_SITES = 4

local levy = {}

local function barracks_of(me)
  local found, provinces = {}, me.provinces
  for at = 1, #provinces do
    local province = provinces[at]
    if province.buildings.barracks > 0 and province.sovereign == me then found[#found + 1] = province end
  end
  return found
end

--- What barracks there would raise in a whole turn.
---@param province Province
---@return integer
function levy.quota(province)
  local rules, people = world.rules, province.population
  return rules.levy == 0 and people or math.min(people, math.max(people * rules.levy // 10000, rules.levy_least))
end

local function rate_of(barracks)
  local troops = 0
  for at = 1, #barracks do troops = troops + levy.quota(barracks[at]) end
  return troops
end

--- The most that all its barracks raise in a whole turn, gold aside.
---@param me Land
---@return integer
function levy.rate(me) return rate_of(barracks_of(me)) end

--- The most that they can still raise in this turn, gold aside.
---@param me Land
---@return integer
function levy.room(me)
  local troops = 0
  for _, province in ipairs(barracks_of(me)) do troops = troops + me:levy(province) end
  return troops
end

--- Its barracks, the nearest first. The search ends when those found could raise enough.
local function posts_near(me, near, troops)
  local posts, all, left = {}, barracks_of(me), {}
  if not all[2] or rate_of(all) <= troops then return all end
  for _, post in ipairs(all) do left[post] = true end
  terrain.reach(me, { near }, nil, function(province)
    if left[province] then posts[#posts + 1], left[province], troops = province, nil, troops - me:levy(province) end
    return troops <= 0 or #posts == #all
  end)
  for _, post in ipairs(all) do posts[#posts + 1] = left[post] and post or nil end
  return posts
end

--- Recruit up to so many troops, as far as its gold and its barracks allow.
---@param me Land
---@param troops number
---@param near Province? The barracks nearest to it go first. Default: the capital's.
---@param reason string?
---@param rate Rating? As for `muster.recruit`.
---@return integer raised
function levy.raise(me, troops, near, reason, rate)
  local unit, cost = world.rules.troop_unit, me:price("recruit")
  local wanted = math.floor(math.min(troops / unit, cost > 0 and me.gold // cost or me.population)) * unit
  if wanted <= 0 or me:levy(me.capital) == 0 and levy.room(me) == 0 then return 0 end
  -- One order does, unless so few are wanted that it matters which barracks raise them.
  if not near or 2 * wanted >= levy.rate(me) then return muster.recruit(me, nil, wanted, reason, rate) end
  local raised = 0
  for _, post in ipairs(posts_near(me, near, wanted)) do
    local batch = math.min(wanted - raised, me:levy(post))
    raised = raised + (batch > 0 and muster.recruit(me, post, batch, reason, rate) or 0)
    if raised == wanted then break end
  end
  return raised
end

--- Where to build barracks, best first, until they would all raise so many troops in a turn. It gives at most four.
---@param me Land
---@param troops number
---@return Province[]
function levy.sites(me, troops)
  local lacking, free, sites = world.rules.levy > 0 and troops - levy.rate(me) or 0, {}, {}
  for _, province in ipairs(lacking > 0 and me.provinces or {}) do
    local is_free = province.buildings.barracks == 0 and province.sovereign == me
    if is_free and province.population > world.rules.troop_unit then free[#free + 1] = province end
  end
  while lacking > 0 and free[1] and #sites < MOST_SITES do
    local best = 1
    for at = 2, #free do
      if free[at].population > free[best].population then best = at end
    end
    sites[#sites + 1] = table.remove(free, best)
    lacking = lacking - levy.quota(sites[#sites])
  end
  return sites
end

--- The first of those.
---@param me Land
---@param troops number
---@return Province? site Nil if it has enough, or there is no levy.
---@return integer? gain What they would raise in a turn.
function levy.site(me, troops)
  local site = levy.sites(me, troops)[1]
  return site, site and levy.quota(site)
end

return levy
