-- A motive as the chronicle tells it. An event's sentence may have either land for its subject, so these name theirs.

-- By label: what is said if the motive speaks for the deed, and if against. A decision's own wording comes first.
local WORDS = {
  ["appetite for war"] = { "{me} has an appetite for war", "{me} would sooner fight" },
  ["love of peace"] = { "{me} wants peace" },
  ["the other is growing too great"] = { "{other} is growing too great", "{other} is growing too great" },
  ["the balance of forces"] = { "{me} fears {other}", "{me} does not fear {other}" },
  ["war: the balance of forces"] = { "{other} is weak", "the odds are against {me}" },
  ["revolt: the balance of forces"] = { "{other} is weak" },
  ["join_war: the balance of forces"] = { "together they are the stronger", "the war looks lost" },
  ["back: the balance of forces"] = { "together they are the stronger" },
  ["the other is busy with a war"] = { "{other} is busy with a war" },
  ["wars in hand"] = { "{me} has a war in hand", "{me} has a war in hand" },
  ["weariness"] = { "{me} is weary of the war" },
  ["other wars"] = { "{me} has other wars to fight" },
  ["no common border"] = { "they have no common border" },
  ["the terms"] = { "the terms suit {me}", "the terms cost {me} too much" },
  ["terms that the war has not earned"] = { nil, "{other} has not earned such terms" },
  ["keeping a free hand"] = { nil, "{me} wants a free hand" },
  ["fear of a stronger neighbour"] = { "{me} fears a stronger neighbour" },
  ["a common enemy"] = { "they have a common enemy" },
  ["the other's wars"] = { nil, "{me} wants no part in the wars of {other}" },
  ["the other is weaker"] = { nil, "{other} is too weak to be of help" },
  ["allies enough"] = { nil, "{me} has allies enough" },
  ["it keeps its word"] = { "{me} stands by {other}" },
  ["the caller is its vassal"] = { "{me} protects its vassal" },
  ["a vassal pays tribute"] = { "{me} welcomes the tribute" },
  ["the other's enemies"] = { nil, "{other} has too many enemies" },
  ["the price"] = { nil, "the price is too high" },
  ["an old wrong"] = { nil, "{me} has not forgiven {other}" },
  ["the enemy is growing too great"] = { "{enemy} is growing too great" },
  ["others fight the enemy too"] = { "others fight {enemy} too" },
  ["demand: love of peace"] = { "{me} would sooner gain it without a war" },
  ["a claim"] = { "{me} has a claim to press" },
  ["those who take sides"] = { "the other side's backers are outmatched", "{other} has strong backers" },
  ["the war has not been fought"] = { nil, "{me} has yet to try its arms" },
  ["it promised no such war"] = { nil, "{me} promised no such war" },
  ["the enemy is out of reach"] = { nil, "{enemy} is out of reach" },
  ["it took that side"] = { "{me} had taken the side of {other}" },
  ["to refuse would cost less"] = { nil, "{me} would sooner risk a war" },
  ["the other might give in"] = { "{other} is weak" },
  ["the war is won"] = { "{me} has won enough" },
  ["it has only just chosen this war"] = { nil, "{me} has only just begun to fight" },
  ["a full treasury"] = { "{me} has the gold for a war" },
  ["its land is occupied"] = { "{me} wants its land back" },
  ["others are dividing it already"] = { nil, "others are dividing {other} already" },
  ["it would buy no truce"] = { nil, "to give in would buy no truce" },
  ["its attitude to the player"] = { "{me} wishes {other} well", "{me} wishes {other} ill" },
  ["war: its attitude to the player"] = { "{me} wishes {other} ill", "{me} wishes {other} well" },
  ["join_war: its attitude to the player"] = { "{me} wishes {enemy} ill", "{me} wishes {enemy} well" },
  ["its bad name"] = { "{other} has a bad name", "{other} has a bad name" },
  ["its homeland is not for sale"] = { nil, "the homeland of {me} is not for sale" },
  ["a bond"] = { "{me} stands by {other}" },
  ["the bully is its neighbour"] = { "{me} could be next" },
}

local motives = require "motives"

local reasons = {}

local function chief(sign, me, decision, other, weights, matter)
  local label, to_beat = nil, 0
  for _, motive in ipairs(motives[decision]) do
    local value = sign * (motive.value(me, other, weights, matter) or 0)
    if value > to_beat then label, to_beat = motive.label, value end
  end
  local words = label and (WORDS[decision .. ": " .. label] or WORDS[label])
  local text = words and words[sign > 0 and 1 or 2]
  local named = { me = me, other = other, enemy = matter }
  return text and (text:gsub("{(%a+)}", function(who) return named[who].name end)) or label
end

--- The strongest motive for a deed. Each of these takes the land, the decision, and what its motives take.
function reasons.why(...) return chief(1, ...) end

--- The strongest motive against it.
function reasons.why_not(me, ...) return chief(-1, me, ...) or me.name .. " would gain nothing" end

return reasons
