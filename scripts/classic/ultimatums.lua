-- Answering ultimatums. demands.lua has those that it issues.

local difficulties = require "difficulties"
local judgement = require "judgement"
local threat = require "toolkit.threat"

local world = world

local ultimatums = {}

local function chance_to_give_in(me, ultimatum)
  local give_in, theirs, ours = difficulties.level.give_in, ultimatum.land.army, me.army
  theirs, ours = threat.sides(ultimatum.land, me)
  local outmatched = math.max(0, theirs / math.max(1, ours) - 1)
  local losing = judgement.is_losing_a_war(me) and give_in.losing or 0
  local chance = math.min(give_in.most, outmatched * give_in.per_ratio + losing)
  return ultimatum.kind == "submit" and chance * give_in.submit or chance
end

--- Why the dice need not be asked, if so.
local function objection(me, ultimatum)
  local saving, terms, veto = threat.weigh(me, ultimatum)
  me:note("prices the ultimatum of", ultimatum.land, { options = {
    { label = "comply", score = saving, terms = terms, veto = veto },
  } })
  return veto or saving <= 0 and "a war would cost it less"
end

local function answer(me, ultimatum)
  local issuer, refusal = ultimatum.land, objection(me, ultimatum)
  if not refusal then
    local chance, roll = chance_to_give_in(me, ultimatum), me:roll("give in", issuer)
    me:note("weighs the ultimatum of", issuer, { chance = chance, rolled = roll })
    if roll < chance and me:can("comply", issuer) then return me:comply(issuer, "it is outmatched") end
  end
  me:refuse(issuer, "ultimatum", nil, refusal or "it will not be bullied")
end

function ultimatums.turn(me)
  for _, ultimatum in ipairs(me.ultimatums) do
    -- On the last turn: the situation may yet change, and an answer can be given only once.
    if ultimatum.deadline == world.turn then answer(me, ultimatum) end
  end
end

return ultimatums
