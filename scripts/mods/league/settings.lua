local settings = mod.settings {
  dues = 2, -- the percent of its income that a member pays
  notice = 20, -- turns before a land that has joined or left can change its mind
  vote_turns = 2,
  sanction_turns = 20,
  sanction_harm = 60, -- the percent of its income that an aggressor would lose if all the world were in the League
  sanction_cost = 2, -- and the percent that each member loses
  patience = 3, -- turns for which sanctions are given to work, before a vote on war
  deterrence = -40, -- points against a war on a member, and half as many against any other
}

for _, key in ipairs { "notice", "vote_turns", "sanction_turns", "patience" } do
  assert(settings[key] >= 1 and settings[key] % 1 == 0, ("league.%s must be a whole number, 1 or more"):format(key))
end
for _, key in ipairs { "dues", "sanction_harm", "sanction_cost" } do
  assert(settings[key] >= 0 and settings[key] <= 100, ("league.%s must be from 0 to 100"):format(key))
end

return settings
