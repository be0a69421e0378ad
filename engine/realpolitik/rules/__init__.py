"""What is possible: functions over the world, with no Lua and no I/O."""

# Between them these import every module that declares an order.
from realpolitik.rules import research
from realpolitik.rules.diplomacy import offers
from realpolitik.rules.war import marches

__all__ = ["marches", "offers", "research"]
