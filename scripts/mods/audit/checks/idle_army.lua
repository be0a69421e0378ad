-- A land at war keeps most of its troops standing still, where they neither fight nor guard.

local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local words = require "words"

local check, settings = checking.check("idle_army", {
  description = "Leaves most of its troops out of a war that they could reach",
  settings = {
    -- This share of its army stands still for this many turns, in which it takes no province.
    share = 0.6,
    turns = 10,
    -- Troops beside an enemy are on guard, up to this many for each of its own.
    guard = 2,
  },
})

local INTERVAL = 2

-- By land: since when it has been watched, and the fewest troops that each province has had since.
mod.storage.standing = {}

local function is_advancing(land, since)
  for _, enemy in ipairs(land.enemies) do
    if (feuds.between(land, enemy).advanced[land] or since) > since then return true end
  end
  return false
end

--- Gives the posts that still hold troops, and those troops in all.
local function still_standing(land, posts)
  local left, total = {}, 0
  for _, post in ipairs(posts) do
    post.troops = post.province.owner == land and math.min(post.troops, post.province.army) or 0
    if post.troops > 0 then left[#left + 1], total = post, total + post.troops end
  end
  return left, total
end

local function posts_of(land)
  local posts = {}
  for _, province in ipairs(land.provinces) do
    if province.army > 0 then posts[#posts + 1] = { province = province, troops = province.army } end
  end
  return posts
end

--- Takes from each post what it needs against an enemy beside it, or to match a neutral garrison.
local function without_guards(land, posts)
  local spare, guarded = {}, {}
  for _, post in ipairs(posts) do
    local troops = post.troops
    for _, beside in ipairs(post.province.borders) do
      local other = beside.owner
      local relation = other and other ~= land and land:relation(other)
      if relation == "war" then
        local needed = math.min(troops, settings.guard * other.army - (guarded[other] or 0))
        troops, guarded[other] = troops - needed, (guarded[other] or 0) + needed
      elseif relation == "neutral" then
        troops = math.max(0, troops - beside.army)
      end
    end
    if troops > 0 then spare[#spare + 1] = { province = post.province, troops = troops } end
  end
  table.sort(spare, function(a, b) return a.troops > b.troops end)
  return spare
end

local function troops_that_reach(land, posts, enemy)
  -- Every way can be walked in both directions.
  local reach, total, largest = measure.reach(land, enemy.provinces), 0, nil
  for _, post in ipairs(posts) do
    if reach[post.province] then total, largest = total + post.troops, largest or post.province end
  end
  return total, largest
end

local function has_front(land, enemy)
  for _, neighbour in ipairs(land.neighbours) do
    if neighbour == enemy then return true end
  end
  return false
end

local function judge(land, watch)
  local spare, most = without_guards(land, watch.posts), settings.share * land.army
  local total = 0
  for _, post in ipairs(spare) do total = total + post.troops end
  if total < most then return end
  for _, enemy in ipairs(land.enemies) do
    -- To stay at home is wise if the enemy is over the sea, and strong.
    local could_matter = has_front(land, enemy) or total > settings.guard * enemy.army
    if could_matter and land:relation_since(enemy) <= watch.since then
      local idle, largest = troops_that_reach(land, spare, enemy)
      if largest and idle >= most then
        return check.report {
          land = land, other = enemy, size = idle / (enemy.army + world.rules.troop_unit),
          text = ("%s kept %s of its %s troops idle for %s, most of all in %s, in a war with %s, which had %s.")
            :format(land.name, words.number(idle), words.number(land.army),
              words.count(world.turn - watch.since, "turn"), largest.name, enemy.name, words.number(enemy.army)),
        }
      end
    end
  end
end

--- Gives the watch to go on with, or nil to begin afresh.
local function keep_watch(land, watch)
  local posts, total = still_standing(land, watch.posts)
  if total == 0 or total < settings.share * land.army or is_advancing(land, watch.since) then return nil end
  watch.posts = posts
  if world.turn - watch.since < settings.turns then return watch end
  judge(land, watch)
end

checking.every(INTERVAL, function(land)
  local standing = mod.storage.standing
  if land.enemies[1] and check.watches(land) then
    standing[land] = standing[land] and keep_watch(land, standing[land])
      or { since = world.turn, posts = posts_of(land) }
  else
    standing[land] = nil
  end
end)
