-- Motives in words for the chronicle. An event's sentence may begin with either land, so these name whom they mean.

-- By label: what is said when the motive decides for a deed, and when it decides against one.
-- A key such as "peace: old scores" serves one decision alone.
local WORDS = {
  ["a common enemy"] = { "they have a common enemy" },
  ["a conqueror at the gates"] = { "ME fears THIRD" },
  ["a province without a fight"] = { "ME hopes to gain it without a fight" },
  ["a quiet front while we fight"] = { "ME wants a quiet front" },
  ["a rival would swallow it"] = { "a rival of ME would swallow OTHER" },
  ["a stronger neighbour"] = { "ME fears a stronger neighbour" },
  ["a stronger neighbour at our back"] = { nil, "ME has a stronger neighbour at its back" },
  ["a war needs a ground"] = { "ME wants a ground for war" },
  ["allies enough"] = { nil, "ME has allies enough" },
  ["ambition"] = { "ME is ambitious" },
  ["even together we are too weak"] = { nil, "even together they would be too weak" },
  ["fear of it"] = { "ME fears OTHER" },
  ["free hands"] = { nil, "ME wants its hands free" },
  ["gold to spare"] = { "ME has gold to spare for the war of OTHER" },
  ["it fights the land that we fear"] = { "OTHER fights the land that ME fears" },
  ["it has asked"] = { "OTHER asked for it" },
  ["it is at our mercy"] = { "OTHER is at the mercy of ME" },
  ["it is far away"] = { nil, "OTHER is too far away" },
  ["it is fighting others"] = { "OTHER is busy with another war" },
  ["it is our vassal"] = { "OTHER is a vassal of ME" },
  ["it is outgrowing everyone"] = { "OTHER is outgrowing everyone" },
  ["it is the stronger"] = { "OTHER is the stronger" },
  ["it must be stopped"] = { nil, "ME holds that OTHER must be stopped" },
  ["it needs no help"] = { nil, "OTHER needs no help" },
  ["it needs to regroup"] = { "ME needs to regroup" },
  ["it would be easy prey"] = { nil, "ME sees OTHER as easy prey" },
  ["it would fall without help"] = { "OTHER would fall without help" },
  ["it would give way"] = { "ME expects OTHER to give way" },
  ["its allies"] = { nil, "OTHER has powerful friends" },
  ["its allies need not be fought"] = { "ME would rather not fight the friends of OTHER" },
  ["its attacker is our rival"] = { "ME will not see THIRD grow" },
  ["its broken word"] = { nil, "OTHER has broken its word before" },
  ["its conquests"] = { "the conquests of OTHER alarm ME" },
  ["its enemy must be stopped"] = { "THIRD must be stopped" },
  ["its strength"] = { "ME fears the strength of OTHER", "ME does not fear OTHER" },
  ["its treasury"] = { "OTHER has a full treasury" },
  ["its tribute"] = { "ME wants the tribute of OTHER" },
  ["its war is an aggression"] = { nil, "OTHER is the aggressor" },
  ["its wars"] = { nil, "ME wants no part in the wars of OTHER" },
  ["old scores"] = { "ME has old scores to settle with OTHER", "ME is on good terms with OTHER" },
  ["old scores with its enemy"] = { "ME has old scores to settle with THIRD", "ME is on good terms with THIRD" },
  ["others have joined"] = { "others have joined" },
  ["our alliance"] = { "ME stands by its ally" },
  ["our allies"] = { nil, "ME counts on its friends" },
  ["our allies fight on"] = { nil, "the allies of ME fight on" },
  ["our claims"] = { "ME has a claim to press" },
  ["our conquests alarm the world"] = { "the conquests of ME alarm the world" },
  ["our face"] = { "OTHER has defied ME" },
  ["our name for aggression"] = { nil, "ME has a name for aggression already" },
  ["our other wars"] = { "ME has other wars to fight", "ME has other wars to fight" },
  ["our wars"] = { "ME has other wars to fight", "ME has other wars to fight" },
  ["our word"] = { "ME has given its word", "ME has given its word" },
  ["pride"] = { nil, "ME is too proud" },
  ["rich provinces"] = { "ME covets the provinces of OTHER" },
  ["the balance of forces"] = { "the odds favour ME", "the odds are against ME" },
  ["the coalition against it"] = { "a coalition stands against OTHER" },
  ["the cost of war"] = { nil, "ME shrinks from the cost of war" },
  ["the enemy's strength"] = { "ME fears the strength of THIRD" },
  ["the price"] = { nil, "the price is too high for ME" },
  ["the terms"] = { "the terms suit ME", "the terms do not suit ME" },
  ["the tribute"] = { "ME will pay no more tribute" },
  ["the war against the price"] = { "ME fears a war that it would lose", "ME would rather risk a war" },
  ["the war has hardly begun"] = { nil, "the war has hardly begun" },
  ["the war has paid"] = { "ME has won what it fought for" },
  ["the war is being lost"] = { "ME is losing", "ME means to win back what it has lost" },
  ["the war is far away"] = { nil, "the war is far from ME" },
  ["the war is going nowhere"] = { "the war is going nowhere" },
  ["the war would spread"] = { nil, "ME fears a general war" },
  ["the will to fight"] = { nil, "ME means to fight on" },
  ["there is little to gain"] = { nil, "ME has little to gain" },
  ["there is more to win"] = { nil, "ME has more to win" },
  ["we are in this war already"] = { "ME is in this war already" },
  ["we are under attack"] = { "ME needs help in its war" },
  ["we have only just promised"] = { "ME has only just given its word" },
  ["we mean to fight it"] = { nil, "ME has designs on OTHER" },
  ["weariness"] = { "ME is weary of war", "ME is weary of war" },
  ["what it could do for us"] = { "OTHER would be a strong ally", "OTHER could do little for ME" },
  ["what we think of it"] = { "ME thinks well of OTHER", "ME thinks ill of OTHER" },
  ["years of servitude"] = { "ME has served long enough" },
  ["comply: old scores"] = { "ME is on good terms with OTHER", "ME has old scores to settle with OTHER" },
  ["peace: old scores"] = { "ME is on good terms with OTHER", "ME has old scores to settle with OTHER" },
}

--- A mod's own motive is told by its label.
---@param me Land
---@param choice Choice
---@param label string
---@param is_for boolean
---@return string
return function(me, choice, label, is_for)
  local row = WORDS[choice.deed.decision .. ": " .. label] or WORDS[label]
  local words = row and row[is_for and 1 or 2]
  if not words then return label end
  local parties = { ME = me, OTHER = choice.other, THIRD = choice.matter }
  return (words:gsub("%u%u+", function(party) return parties[party].name end))
end
