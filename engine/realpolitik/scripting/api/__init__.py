"""The Lua API, declared once. The mirror's fields, editor stubs and the reference come from it."""

from realpolitik.scripting.api.arguments import ARGUMENTS
from realpolitik.scripting.api.declaration import LAND, OUTCOME, PROVINCE, Class, Function
from realpolitik.scripting.api.globals import MOD, MOMENTS, WITHHELD, WORLD
from realpolitik.scripting.api.pieces import LAND_CLASS, PROVINCE_CLASS
from realpolitik.scripting.api.records import RECORDS

__all__ = [
    "ARGUMENTS",
    "CLASSES",
    "LAND",
    "MOMENTS",
    "OUTCOME",
    "PROVINCE",
    "WITHHELD",
    "Class",
    "Function",
]

CLASSES = {"mod": MOD, "world": WORLD, "land": LAND_CLASS, "province": PROVINCE_CLASS, **RECORDS}
