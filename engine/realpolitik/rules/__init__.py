"""What is possible: functions over the world, with no Lua and no I/O."""

# Importing these declares their orders.
from realpolitik.rules import economy, marches, offers, research, treaties, ultimatums

__all__ = ["economy", "marches", "offers", "research", "treaties", "ultimatums"]
