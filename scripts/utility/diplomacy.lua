-- A turn of diplomacy. Each behaviour has a file in diplomacy/, which lists its motives.

local record = require "toolkit.record"
local answer_demands = require "diplomacy.answer_demands"
local answer_offers = require "diplomacy.answer_offers"
local judgement = require "diplomacy.judgement"
local make_peace = require "diplomacy.make_peace"
local sign_treaties = require "diplomacy.sign_treaties"
local start_wars = require "diplomacy.start_wars"
local take_sides = require "diplomacy.take_sides"

local diplomacy = {}

---@param me Land
---@param is_time_to_think boolean Otherwise it only answers, and goes on with what it has begun.
function diplomacy.turn(me, is_time_to_think)
  judgement.forget()
  answer_offers.turn(me)
  answer_demands.turn(me)
  -- An answer may have cost it its last province.
  if not me.provinces[1] then return end
  if me.enemies[1] then
    me.memory.last_war = world.turn
    take_sides.call_friends(me)
  end
  if is_time_to_think then sign_treaties.leave_allies(me) end
  if not me.overlord then take_sides.in_crises(me) end
  start_wars.turn(me, is_time_to_think)
  if is_time_to_think and not make_peace.offer(me) then sign_treaties.offer(me) end
end

--- While a player conducts its diplomacy, it gathers its army against a land that the player threatens.
---@param me Land
function diplomacy.follow_player(me)
  local standing = me.sent_ultimatums[1]
  me.memory.target = standing and standing.other or record.defier(me)
end

return diplomacy
