"""Lines in and lines out. Whatever a line holds, it is answered and the next one is read."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from typing import IO, Any

import msgspec

from realpolitik.errors import ModError, OrderRefused, ScenarioError
from realpolitik.support.limits import MEGABYTE

LONGEST_LINE = MEGABYTE
MOST_IN_A_BATCH = 1000

PARSE_ERROR, INVALID_REQUEST, UNKNOWN_METHOD = -32700, -32600, -32601
INVALID_PARAMS, INTERNAL_ERROR = -32602, -32603
REFUSED, MOD_FAILED = 1, 2

_ID = re.compile(rb'"id"\s*:\s*(-?(?:0|[1-9][0-9]{0,17})|"[ !#-\[\]-~]*")\s*[,}]')
_ESCAPED_HALF, _HALF = re.compile(r"\\u[dD][89a-fA-F]"), re.compile("[\ud800-\udfff]")

#: Pauses where its caller is to play a turn, and returns the result.
Work = Generator[None, None, Any]
Call = Callable[[str, list[Any] | dict[str, Any]], Work]


class Fault(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


def lines_of(stream: IO[bytes]) -> Iterator[bytes]:
    """Of a line that is too long, only enough is kept to show that it is."""
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n") and len(line) > LONGEST_LINE:
            rest = stream.readline(LONGEST_LINE)
        if line.strip() or len(line) > LONGEST_LINE:
            yield line


def answer(line: bytes, call: Call) -> Work:
    """Returns the line to send back, which for a notification is empty."""
    try:
        message = _decode(line)
    except Fault as fault:
        return _encode(_error(_id_in(line), fault))
    if not isinstance(message, list):
        return _encode((yield from _reply(message, call)))
    replies = []
    for request in message:
        replies.append((yield from _reply(request, call)))
    return _encode([reply for reply in replies if reply])


def _id_in(line: bytes) -> Any:
    """Of a line that cannot be read whole, so that a client that waits for it gets its answer."""
    found = _ID.search(line[:1000]) if line.lstrip(b"\xef\xbb\xbf \t").startswith(b"{") else None
    return json.loads(found[1]) if found else None


def _decode(line: bytes) -> Any:
    if len(line) > LONGEST_LINE:
        raise Fault(INVALID_REQUEST, f"a line may have at most {LONGEST_LINE:,} bytes")
    try:
        text = line.decode("utf-8-sig")
        message = (
            _decode_leniently(text) if _ESCAPED_HALF.search(text) else msgspec.json.decode(text)
        )
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Fault(PARSE_ERROR, f"this line is not JSON in UTF-8: {error}") from None
    if isinstance(message, list) and not 1 <= len(message) <= MOST_IN_A_BATCH:
        raise Fault(INVALID_REQUEST, f"a batch has from 1 to {MOST_IN_A_BATCH:,} requests")
    return message


def _decode_leniently(text: str) -> Any:
    """JavaScript cuts text between the halves of an emoji. A half alone becomes U+FFFD."""
    given = json.loads(text)
    message = msgspec.json.decode(_HALF.sub("\ufffd", json.dumps(given, ensure_ascii=False)))
    pairs = zip(given, message, strict=True) if isinstance(given, list) else [(given, message)]
    for original, request in pairs:
        # An id goes back as it came, or its client would not know the answer for its own.
        if isinstance(original, dict) and isinstance(original.get("id"), str):
            request["id"] = msgspec.Raw(json.dumps(original["id"]))
    return message


def _encode(reply: Any) -> bytes:
    return msgspec.json.encode(reply) + b"\n" if reply else b""


def _reply(request: Any, call: Call) -> Work:
    given = request if isinstance(request, dict) else {}
    id, method, params = given.get("id"), given.get("method"), given.get("params")
    has_id = id is None or type(id) in (str, int, float, msgspec.Raw)
    if not (has_id and given.get("jsonrpc") == "2.0" and isinstance(method, str)):
        form = 'a request is like {"jsonrpc": "2.0", "id": 1, "method": "state", "params": {}}'
        return _error(id if has_id else None, Fault(INVALID_REQUEST, form))
    if not isinstance(params, dict | list | None):
        return _error(id, Fault(INVALID_REQUEST, "params must be an object or an array"))
    try:
        reply = {"jsonrpc": "2.0", "id": id, "result": (yield from call(method, params or {}))}
    except Exception as error:
        reply = _error(id, error)
    return reply if "id" in given else None


def _error(id: Any, error: Exception) -> dict[str, Any]:
    # A misspelt order is both of the first two.
    codes = {ScenarioError: INVALID_PARAMS, OrderRefused: REFUSED, ModError: MOD_FAILED}
    code = next((code for kind, code in codes.items() if isinstance(error, kind)), INTERNAL_ERROR)
    code = error.code if isinstance(error, Fault) else code
    text = f"{type(error).__name__}: {error}" if code == INTERNAL_ERROR else str(error)
    message = text.encode(errors="replace").decode()
    return {"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}}
