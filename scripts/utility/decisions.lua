-- The public name of each decision: require("utility").motive("war", "religion", function(me, other) ... end)

return require("toolkit.decisions").new("utility", {
  "war", "peace", "pact", "alliance", "call", "join_war", "comply", "submission", "revolt",
  "deal", "demand", "back",
  "attack", "defend", "recruit", "settle", "build", "research", "adopt",
})
