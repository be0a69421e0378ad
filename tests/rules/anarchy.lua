-- Every kind of mechanic, and every kind of edit, at random.

local MODIFIERS = { "income", "growth", "research", "upkeep", "attack", "defence" }
local STATES = { "neutral", "pact", "alliance", "truce", "war", "war" }
local AIS = { "idle", "idle", "idle", "classic", "utility", "strategist" }

mod.field("land", "piety", { type = "integer", default = 0 })
mod.building("shrine", { cost = 5, most = 2, modifiers = { income = 40, defence = 25, upkeep = -50 } })

local function any(list) return list[math.random(#list)] end

local function modifiers() return math.random(5) > 1 and { [any(MODIFIERS)] = math.random(-100, 200) } or {} end

local function turns() return math.random(3) > 1 and math.random(4) or nil end

--- Many of these make no sense as things stand.
local function try(edit)
  if world.can_edit(edit) then world.edit(edit) end
end

local function found(land) try { new_land = land } end

local DEEDS = {
  function(me) try { land = me, label = any { "x", "y" }, turns = turns(), modifiers = modifiers() } end,
  function()
    try { province = any(world.provinces), label = "x", turns = turns(), modifiers = modifiers() }
  end,
  function(me, other) try { between = { me, other }, state = any(STATES) } end,
  function(me, other) try { between = { other, me }, state = "war" } end,
  function(me, other) try { land = me, overlord = math.random(4) > 1 and other } end,
  function(me) try { land = me, ai = any(AIS), name = "N" .. world.turn, fields = { piety = world.turn } } end,
  function(me) try { land = me, joins = world.wars[1] or 1, side = any { "attackers", "defenders" } } end,
  function(me, other)
    for _, province in ipairs(me.provinces) do try { province = province, owner = other } end
  end,
  function()
    local id = any { "a", "b", "c", "aa", "bb", "z", "_" }
    found { id = id, provinces = { any(world.provinces), any(world.provinces) }, ai = any(AIS), gold = 50 }
  end,
}

local function meddle(me, other)
  if me ~= other then any(DEEDS)(me, other) end
end

for _, name in ipairs { "marriage", "league" } do
  mod.treaty(name, {
    turns = name == "league" and 3 or nil,
    modifiers = { income = 10, attack = -10 },
    allowed = function(land, other) return land.fields.piety <= other.fields.piety + 5, "too pious" end,
    worth = function(me, other) return me:roll("worth", other) * 400 - 100 end,
  })
end

mod.order("meddle", {
  arguments = { { "other", "land" } },
  allowed = function(me) return me.gold >= 0 and math.random() < 0.8, "not now" end,
  act = meddle,
  worth = function(me, other) return me:roll("meddle", other) * 400 - 350 end,
})

mod.on("land_turn", function(me)
  if math.random() < 0.2 then meddle(me, any(world.lands)) end
  if math.random() < 0.1 then me:meddle(any(world.lands)) end
end)

mod.on("land_destroyed", function(event)
  if math.random() < 0.3 then found { id = event.land, provinces = { any(world.provinces) } } end
end)
