-- Intrigue.  realpolitik run europe-1914 --mod intrigue --set rules.fog=30
--
--   spies    secret fields, a secret event, and world.reveal
--   parades  the modifier apparent_army, which works under fog
--   pacts    a secret treaty, and an edit that brings a land into a war
--
-- Each `worth` reads only what its land knows, so none of them has to take care not to cheat.

require "spies"
require "parades"
require "pacts"
