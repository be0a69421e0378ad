"""JSON and XML as people really save them."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException, ElementTree

from realpolitik.importers.pipeline.draft import Draft

# Web maps keep their GeoJSON in a script: `var regions = {...};`
JSON_START = re.compile(
    r'(?:\s|//.*+|/\*(?s:.*?)\*/)*+(?:(?:var|let|const) \w+ *= *)?(?=\{\s*["}/]|\[\s*[{\]])'
)
_STRING = r'("(?:[^"\\]++|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])")
_BETWEEN_DOCUMENTS = re.compile(r"[\s;\x1e]*")

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding *= *["']([\w-]+)""")
_EXTERNAL_DOCTYPE = re.compile(r"<!DOCTYPE[^\[<>]*+>")


def parse_json(draft: Draft, text: str) -> Any:
    """Forgives comments and trailing commas. Several documents in a row come as a list."""
    try:
        try:
            return _documents(text)
        except json.JSONDecodeError:
            return _documents(_TRAILING_COMMA.sub(_blank, _COMMENT.sub(_blank, text)))
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too soon" if cut else f"{error.msg} (column {error.colno})"
        draft.refuse(f"is not valid JSON: {cause}", error.lineno)
    except RecursionError:
        draft.refuse("is nested too deeply to be a map")
    except ValueError:
        draft.refuse("holds a number with thousands of digits")


def _blank(match: re.Match[str]) -> str:
    """Strings stay. The rest turns to spaces, so that lines and columns stay true."""
    return match[1] or re.sub(".", " ", match[0])


def _documents(text: str) -> Any:
    start = JSON_START.match(text)
    position = start.end() if start else 0
    documents: list[Any] = []
    decoder = json.JSONDecoder(strict=False)
    while not documents or position < len(text):
        document, position = decoder.raw_decode(text, position)
        documents.append(document)
        gap = _BETWEEN_DOCUMENTS.match(text, position)
        position = gap.end() if gap else position
    return documents[0] if len(documents) == 1 else documents


def as_declared(data: bytes) -> bytes:
    """XML in a legacy encoding that it names, as UTF-8. Valid UTF-8 beats a stale name."""
    declared = _DECLARED_ENCODING.match(data[:200])
    if not declared or data.decode("utf-8", "ignore").encode() == data:
        return data
    try:
        encoding = codecs.lookup(declared[1].decode()).name
        # What calls itself Latin-1 is Windows-1252.
        encoding = "cp1252" if encoding == "iso8859-1" else encoding
        return data if encoding.startswith("utf") else data.decode(encoding).encode()
    except (LookupError, ValueError):
        return data


def parse_xml(draft: Draft, text: str) -> Element:
    """No DTD is fetched and no entity expanded. Tags and attributes come bare and in lower case."""

    def line_ends(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n")

    # With a DTD that it has not read, expat would drop unknown entities without a word.
    text = _EXTERNAL_DOCTYPE.sub(line_ends, _DECLARATION.sub(line_ends, text), count=1)
    try:
        root: Element = ElementTree.fromstring(text)
    except DefusedXmlException:
        draft.refuse("declares XML entities, which are never resolved; write their text in place")
    except ParseError as error:
        line, column = error.position
        cause = ErrorString(error.code).replace("no element found", "it ends too soon")
        draft.refuse(f"is not well-formed XML: {cause} (column {column + 1})", line)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {key.lower(): value for key, value in element.attrib.items()}
    return root


def each(root: Element, *tags: str) -> Iterator[Element]:
    return (element for element in root.iter() if element.tag in tags)
