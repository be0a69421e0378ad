local readiness = {}

function readiness.against(me, other) return me.army / (other.army + 1) end

return readiness
