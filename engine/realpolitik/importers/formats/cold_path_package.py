"""Cold Path's `.map` package: an index, then the adjacency, scenarios and pictures."""

import struct
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from realpolitik.importers.formats import documents, values, wrong_files
from realpolitik.importers.pipeline.draft import Draft, Point
from realpolitik.importers.pipeline.ids import tidy

MAGIC = b"CPMP"
VERSION = 1

_HEADER = struct.Struct(">4sBI")
_NO_SCENARIOS = ("adjacency", "map_info", "offsets")
_AGAIN = "download or export it again"


class _Section(Struct):
    id: str
    offset: Annotated[int, Meta(ge=0)]
    size: Annotated[int, Meta(ge=0)]
    encoding: str = "json"
    compression: str | None = None


class _Index(Struct):
    sections: list[_Section]
    display_name: Any = None
    generated_scenario_id: Any = "generated_scenario"


class Package:
    def __init__(self, draft: Draft, data: bytes) -> None:
        self._draft = draft
        if len(data) < _HEADER.size:
            draft.refuse(f"is a Cold Path package that ends too soon, in its header; {_AGAIN}")
        _, version, length = _HEADER.unpack_from(data)
        if version != VERSION:
            draft.refuse(f"is a Cold Path package of version {version}; only {VERSION} can be read")
        start = _HEADER.size + length
        if start > len(data):
            draft.refuse(f"is a Cold Path package that ends too soon, in its index; {_AGAIN}")
        try:
            index = documents.parse_json(*self._decoded("index", data[_HEADER.size : start]))
            self._index = msgspec.convert(index, _Index, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            draft.refuse(f"{tidy(str(error))}; {_AGAIN}", key="index")
        self._body = memoryview(data)[start:]
        self._sections = {section.id: section for section in self._index.sections}
        self.name = values.text(self._index.display_name)
        for section in self._index.sections:
            if section.offset + section.size > len(self._body):
                where = f"in its section '{tidy(section.id[:60])}'"
                draft.refuse(f"is a Cold Path package that ends too soon, {where}; {_AGAIN}")
        if sum(section.size for section in self._sections.values()) > len(self._body):
            draft.refuse(f"its sections overlap; {_AGAIN}", key="index")

    def _decoded(self, name: str, data: bytes) -> tuple[Draft, str]:
        part = replace(self._draft, file=f"{self._draft.file} ({tidy(name[:60])})")
        return part, wrong_files.as_text(part, data)

    def text(self, id: str) -> tuple[Draft, str]:
        """A section, and a draft whose refusals name it."""
        section = self._sections.get(id)
        if section is None:
            self._draft.refuse(f"is a Cold Path package with no section '{id}'; {_AGAIN}")
        if section.compression not in (None, "", "none"):
            self._draft.refuse(f"its section '{tidy(id[:60])}' is compressed, and must be text")
        return self._decoded(id, bytes(self._body[section.offset : section.offset + section.size]))

    def documents(self) -> dict[str, Any]:
        """What may be scenarios. The editor's blank one, with its single land, comes last."""
        ids = [id for id, it in self._sections.items() if it.encoding.casefold() == "json"]
        ids.sort(key=lambda id: id == self._index.generated_scenario_id)
        return {id: documents.parse_json(*self.text(id)) for id in ids if id not in _NO_SCENARIOS}

    def positions(self) -> dict[str, Point]:
        """The middle of each province, by its number."""
        found = {}
        if "map_info" in self._sections:
            info = documents.parse_json(*self.text("map_info"))
            provinces = info.get("provinces") if isinstance(info, dict) else None
            for number, province in enumerate(provinces if isinstance(provinces, list) else (), 1):
                match province:
                    case {"position": [across, up]}:
                        x, y = values.coordinate(across), values.coordinate(up)
                        if x is not None and y is not None:
                            found[str(number)] = (x, y)
        return found
