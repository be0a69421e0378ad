"""Cold Path's `.map` package: an index, then the adjacency, scenarios and pictures."""

import struct
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from realpolitik.importers.formats import documents, values, wrong_files
from realpolitik.importers.pipeline.draft import Draft, Region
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
        self._need(_HEADER.size, len(data), "its header")
        _, version, length = _HEADER.unpack_from(data)
        if version != VERSION:
            draft.refuse(f"is a Cold Path package of version {version}; only {VERSION} can be read")
        start = _HEADER.size + length
        self._need(start, len(data), "its index")
        try:
            index = documents.parse_json(*self._decoded("index", data[_HEADER.size : start]))
            self._index = msgspec.convert(index, _Index, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            draft.refuse(f"{tidy(str(error))}; {_AGAIN}", key="index")
        self._body = memoryview(data)[start:]
        self._sections = {section.id: section for section in self._index.sections}
        self.name = values.text(self._index.display_name)
        for section in self._index.sections:
            where = f"its section '{tidy(section.id[:60])}'"
            self._need(section.offset + section.size, len(self._body), where)
        if sum(section.size for section in self._sections.values()) > len(self._body):
            draft.refuse(f"its sections overlap; {_AGAIN}", key="index")

    def _need(self, end: int, length: int, where: str) -> None:
        if end > length:
            self._draft.refuse(f"is a Cold Path package that ends too soon, in {where}; {_AGAIN}")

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
        ids = [id for id, part in self._sections.items() if part.encoding.casefold() == "json"]
        ids.sort(key=lambda id: id == self._index.generated_scenario_id)
        return {id: documents.parse_json(*self.text(id)) for id in ids if id not in _NO_SCENARIOS}

    def place(self, regions: dict[str, Region]) -> None:
        """Give each province its middle. They go by number."""
        match "map_info" in self._sections and documents.parse_json(*self.text("map_info")):
            case {"provinces": list(provinces)}:
                for number, province in enumerate(provinces, 1):
                    match province:
                        case {"position": [x, y]} if str(number) in regions:
                            regions[str(number)].position = values.point(x, y)
