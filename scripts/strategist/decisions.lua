-- The public name of each decision: require("strategist").motive("war", "religion", function(me, other) ... end)

return require("toolkit.decisions").new("strategist")
