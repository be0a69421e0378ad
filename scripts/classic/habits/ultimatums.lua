-- Answering ultimatums. demands.lua has those that it issues.

local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local threat = require "toolkit.threat"
local wishes = require "modding.wishes"

local ultimatums = {}

--- The chance of giving in, and the reason for not doing so. It gives in only to a threat that is real, and only if
--- that costs less than the war would.
local function chance_to_give_in(me, ultimatum)
  local saving, terms, veto = threat.weigh(me, ultimatum)
  me:note("prices the ultimatum of", ultimatum.land, { options = {
    { label = "comply", score = saving, terms = terms, veto = veto },
  } })
  if veto or saving <= 0 then return 0, veto or "a war would cost it less" end

  local give_in, theirs, ours = difficulties.level.give_in, threat.sides(ultimatum.land, me)
  local outmatched = math.max(0, theirs / math.max(1, ours) - 1)
  local losing = judgement.is_losing_a_war(me) and give_in.losing or 0
  local chance = math.min(give_in.most, outmatched * give_in.per_ratio + losing)
  return ultimatum.kind == "submit" and chance * give_in.submit or chance, "it will not be bullied"
end

local function answer(me, ultimatum)
  local issuer, own_chance, refusal = ultimatum.land, chance_to_give_in(me, ultimatum)
  local chance, motive = wishes.chance(own_chance, "comply", me, issuer, ultimatum)
  local roll = me:roll("give in", issuer)
  if chance > 0 then me:note("weighs the ultimatum of", issuer, { chance = chance, rolled = roll }) end
  if roll < chance and me:can("comply", issuer) then return me:comply(issuer, motive or "it is outmatched") end
  me:refuse(issuer, "ultimatum", nil, chance == 0 and motive or refusal)
end

--- Whether it may soon pay what an ultimatum demands, and so must not spend the gold.
---@param me Land
function ultimatums.may_pay(me)
  for _, ultimatum in ipairs(me.ultimatums) do
    local is_due = ultimatum.gold and ultimatum.deadline < world.turn + difficulties.level.treasury.holds_back
    if is_due and wishes.chance(chance_to_give_in(me, ultimatum), "comply", me, ultimatum.land, ultimatum) > 0 then
      return true
    end
  end
  return false
end

---@param me Land
function ultimatums.answer(me)
  for _, ultimatum in ipairs(me.ultimatums) do
    -- On the last turn: the situation may yet change, and an answer can be given only once.
    if ultimatum.deadline == world.turn and me:can("refuse", ultimatum.land, "ultimatum") then answer(me, ultimatum) end
  end
end

return ultimatums
