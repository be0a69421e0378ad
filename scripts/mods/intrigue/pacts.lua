-- A secret pact: if either party is attacked, the other enters its war, and then all the world knows.

local add_motive = require("toolkit.motives").add
local in_gold = require("toolkit.income").in_gold
local is_neighbour = require("toolkit.lands").is_neighbour
local settings = require "settings"

mod.field("land", "exposed_partner", { type = "land", description = "With whom it is known to have a secret pact" })

mod.event("pact_exposed", {
  text = "A secret pact comes to light: {land} is bound to defend {other} against {enemy}.",
  fields = { enemy = "land" }, importance = 1,
})

--- As far as whoever asks knows.
local function partner_of(land)
  for _, treaty in ipairs(land.treaties) do
    if treaty.kind == "secret_pact" then return treaty.land == land and treaty.other or treaty.land end
  end
  return land.fields.exposed_partner
end

--- The neighbour that it has most cause to fear, and how many times its army that one seems to have.
local function menace(me)
  local worst, most = nil, 1
  for _, neighbour in ipairs(me.neighbours) do
    local odds = me:relation(neighbour) ~= "alliance" and neighbour.army / math.max(1, me.army) or 0
    if odds > most then worst, most = neighbour, odds end
  end
  return worst, most
end

--- For and against, each in turns of our income.
local function reasons(me, other)
  local partner, foe, odds = partner_of(me), menace(me)
  local is_help = foe and foe ~= other and is_neighbour(other, foe) and other:relation(foe) ~= "alliance"
  local help = is_help and math.min(3, odds) * math.min(1, other.army / foe.army) or 0
  return {
    ["it could help against a stronger neighbour"] = 3 * help,
    ["we may be drawn into its wars"] = -1,
    ["our opinion of it"] = me:opinion(other) / 40,
    ["its reputation"] = other.reputation / 30,
    ["we plan war on it"] = me.memory.target == other and -10,
    ["we have given our word"] = me:has_treaty(other, "secret_pact") and 3,
    ["we have such a pact already"] = partner and partner ~= other and -10,
  }
end

mod.treaty("secret_pact", {
  description = "Each enters any war that is begun on the other. Nobody else knows of it until then",
  secret = true,
  turns = settings.pact_turns,

  -- It asks nothing about the other's pacts, since a refusal would give them away.
  allowed = function(land, other)
    if land.overlord or other.overlord then return false, "a vassal makes no pacts of its own" end
    return land:relation(other) ~= "alliance", "they are allies already"
  end,

  candidates = function(me)
    local foe, found = not partner_of(me) and menace(me), {}
    for _, other in ipairs(foe and foe.neighbours or {}) do
      -- Only a land that has cause to fear it too will listen.
      if other ~= me and menace(other) == foe then found[#found + 1] = other end
    end
    return found
  end,

  worth = function(me, other) return in_gold(me, reasons(me, other), "considers a secret pact with", other) end,
})

mod.on("war_declared", function(event)
  local victim = event.other
  for _, treaty in ipairs(event.kind ~= "join_war" and victim.treaties or {}) do
    local partner = treaty.land == victim and treaty.other or treaty.land
    local entry = { land = partner, joins = event.war, side = "defenders", reason = "a secret pact binds it" }
    if treaty.kind == "secret_pact" and world.can_edit(entry) then
      mod.emit("pact_exposed", { land = partner, other = victim, enemy = event.land, cause = event.id })
      world.edit { land = partner, fields = { exposed_partner = victim } }
      world.edit { land = victim, fields = { exposed_partner = partner } }
      world.edit(entry)
    end
  end
end)

mod.on("treaty_ended", function(event)
  if event.kind ~= "secret_pact" then return end
  for land, other in pairs { [event.land] = event.other, [event.other] = event.land } do
    if land.alive and land.fields.exposed_partner == other then
      world.edit { land = land, fields = { exposed_partner = false } }
    end
  end
end)

add_motive("war", "our secret pact", -150, function(me, other) return me:has_treaty(other, "secret_pact") end)

add_motive("war", "its secret partner", -80, function(me, other)
  local partner = partner_of(other)
  return partner and partner ~= me and partner.army / math.max(1, me.army)
end)
