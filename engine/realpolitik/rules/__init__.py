"""What is possible: functions over the world, with no Lua and no I/O."""

# Between them these import every module that declares an order.
from realpolitik.rules import marches, offers, research

__all__ = ["marches", "offers", "research"]
