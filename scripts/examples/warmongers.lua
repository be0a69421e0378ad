-- The smallest useful mod: neighbours quarrel five times as often.
mod.set("classic.standard.peace.war_neighbour", 0.02)
