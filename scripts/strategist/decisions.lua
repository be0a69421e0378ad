-- The public name of each decision: require("strategist").motive("war", "religion", function(me, other) ... end)

return require("toolkit.decisions").new("strategist", {
  "war", "peace", "pact", "alliance", "call", "join_war", "demand", "comply", "submit", "submission", "revolt",
  "guarantee", "coalition", "gift", "back", "intervene",
  "attack", "defend", "recruit", "settle", "build", "research", "adopt",
})
