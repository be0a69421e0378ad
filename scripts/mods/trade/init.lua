-- Trade.  realpolitik run europe-1914 --mod trade
--
--   resources  the three goods, and what takes them
--   treaties   a treaty, under which goods go to the partner that lacks them
--   embargoes  an order, which stops that
--   motives    whom the AIs spare, and whom they covet
--
-- Only resources.lua names a good, so the rest works for your own too.

require "resources"
require "treaties"
require "embargoes"
require "motives"
