-- A crown goes to the heir; else to a far greater land that is married to this one; else it may be fought over.

local in_gold = require("toolkit.income").in_gold
local pretenders = require "pretenders"
local rulers = require "rulers"
local settings = require "settings"

mod.field("land", "union", { type = "land", description = "The land whose ruler has inherited it" })

mod.event("union_formed", {
  text = "{ruler} of {other} inherits the crown of {land}.", fields = { ruler = "string" }, importance = 3,
})

local succession = {}

function succession.can_inherit(land, other)
  return land.score > settings.union_ratio * other.score and not land.overlord and not other.overlord
end

---@param land Land
---@return Land[] in_laws The lands with which it has a marriage.
function succession.in_laws(land)
  local found = {}
  for _, treaty in ipairs(land.treaties) do
    if treaty.kind == "marriage" then found[#found + 1] = treaty.land == land and treaty.other or treaty.land end
  end
  return found
end

local function inheritor(land)
  local best
  for _, other in ipairs(succession.in_laws(land)) do
    local may_inherit = other.fields.ruler and succession.can_inherit(other, land)
    if may_inherit and (not best or other.score > best.score) then best = other end
  end
  return best
end

--- The lesser land of a union has its overlord's ruler, until it is a vassal no more.
function succession.keep_union(land)
  local senior = land.fields.union
  if land.overlord ~= senior then
    world.edit { land = land, fields = { union = false } }
    return rulers.crown(land)
  end
  local changed = {}
  for _, name in ipairs { "ruler", "ruler_age", "ruler_trait", "heir" } do
    if land.fields[name] ~= senior.fields[name] then changed[name] = senior.fields[name] end
  end
  if next(changed) then world.edit { land = land, fields = changed } end
end

local function union_of(land, senior)
  return { land = land, overlord = senior, fields = { union = senior }, reason = "one ruler wears both crowns" }
end

mod.decision("inheritance", {
  description = "Whether to take the crown of a land that is married to ours, and has no heir",
  text = "{late} of {other} has left no heir, and the crown is offered to {ruler} of {land}.",
  turns = 2,
  default = "decline",
  options = {
    {
      id = "accept", label = "Wear both crowns",
      allowed = function(me, about) return world.can_edit(union_of(about.other, me)) end,
      worth = function(me, about)
        return in_gold(me, {
          ["its tribute"] = 40 * world.rules.tribute / 100 * about.other.income / math.max(1, me.income),
          ["its wars would be ours"] = -2 * #about.other.enemies,
        }, "considers the crown of", about.other)
      end,
      act = function(me, about)
        mod.emit("union_formed", { land = about.other, other = me, ruler = me.fields.ruler })
        world.edit(union_of(about.other, me))
        succession.keep_union(about.other)
      end,
    },
    { id = "decline", label = "Leave it to a cousin" },
  },
})

--- Someone is crowned at once, if only until a greater land has answered.
function succession.settle(land, death)
  local has_heir, late = land.fields.heir, land.fields.ruler
  rulers.succeed(land, death)
  if has_heir then return end
  local senior = inheritor(land)
  if senior then
    world.ask(senior, "inheritance", { other = land, late = late, ruler = senior.fields.ruler, cause = death })
  else
    pretenders.consider(land, late, death)
  end
end

return succession
