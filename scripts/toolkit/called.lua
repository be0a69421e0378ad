-- Whom a land has called to each of its wars. Once is enough: a friend that has made its own peace has done its share.

local called = {}

--- Whether it has called the friend against this enemy, since the two went to war.
---@param me Land
---@param friend Land
---@param enemy Land
---@return boolean
function called.already(me, friend, enemy)
  local war = me.memory.called and me.memory.called[enemy]
  return war ~= nil and war.since == me:relation_since(enemy) and war.friends[friend] == true
end

---@param me Land
---@param friend Land
---@param enemy Land
function called.note(me, friend, enemy)
  local wars, since = me.memory.called or {}, me:relation_since(enemy)
  if not wars[enemy] or wars[enemy].since ~= since then wars[enemy] = { since = since, friends = {} } end
  me.memory.called, wars[enemy].friends[friend] = wars, true
end

return called
