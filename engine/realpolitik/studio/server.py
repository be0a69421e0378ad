"""The studio's web server. It answers one browser on this machine, and nobody else."""

import asyncio
import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from realpolitik.errors import ModError, OrderRefused, Problem, ScenarioError
from realpolitik.report.pages import document, replay
from realpolitik.studio.hub import Hub, Stale
from realpolitik.studio.sources import Opening

_LOOPBACK = "127.0.0.1"
#: A tab that asks for news waits this long for some, and then asks again.
_SECONDS_OF_PATIENCE = 20
_LARGEST_COMMAND = 1_000_000
_SCRIPTS = ("link", "why", "notices", "watch", "settings", "mod", "ask", "forms", "play", "studio")
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

_MALFORMED = (msgspec.DecodeError, ValueError, RecursionError)
_REFUSALS = (ScenarioError, OrderRefused, ModError, Stale, *_MALFORMED)


class _Command(msgspec.Struct):
    command: str
    arguments: dict[str, Any] = {}
    #: Of the history that the tab showed.
    revision: int | None = None


class _Guard:
    """Any web page can send a request to a port of this machine, but not with the key."""

    def __init__(self, app: ASGIApp, host: str, key: str) -> None:
        self._app, self._host, self._key = app, host, key.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, origin = Headers(scope=scope), f"http://{self._host}"
        key = QueryParams(scope["query_string"]).get("key", "").encode()
        is_ours = (
            headers.getlist("host") == [self._host] and headers.get("origin", origin) == origin
        )
        refusal = PlainTextResponse("Open the address that `realpolitik studio` printed.", 403)
        app = self._app if is_ours and secrets.compare_digest(key, self._key) else refusal
        await app(scope, receive, send)


def _json(content: Any, code: int = 200) -> Response:
    body = content if isinstance(content, bytes) else msgspec.json.encode(content)
    return Response(body, code, _HEADERS, "application/json")


def _routes(hub: Hub) -> list[Route]:
    page = document.page(
        "Realpolitik studio",
        document.asset("replay/body.html") + document.asset("studio/body.html"),
        (*replay.STYLES, "studio/studio.css"),
        (*replay.SCRIPTS, *(f"studio/{name}.js" for name in _SCRIPTS)),
    )

    async def status(request: Request) -> Response:
        with suppress(TimeoutError, ValueError):
            seen = int(request.query_params.get("after", ""))
            await asyncio.wait_for(hub.change_after(seen), _SECONDS_OF_PATIENCE)
        return _json(hub.status())

    async def history(_: Request) -> Response:
        return _json({"revision": hub.revision, "data": msgspec.Raw(hub.history)})

    async def do(request: Request) -> Response:
        try:
            given = msgspec.json.decode(await _body(request), type=_Command)
            # A tab that is closed must not stop a command half-way.
            value = await asyncio.shield(hub.do(given.command, given.arguments, given.revision))
        except _REFUSALS as error:
            code = 409 if isinstance(error, Stale) else 400
            return _json({"error": str(error), "status": hub.status()}, code)
        return _json({"value": value, "status": hub.status()})

    return [
        Route("/", lambda _: HTMLResponse(page, headers=_HEADERS)),
        Route("/map", lambda _: _json(hub.map)),
        Route("/status", status),
        Route("/history", history),
        Route("/do", do, methods=["POST"]),
    ]


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _LARGEST_COMMAND:
            raise ScenarioError(f"a command has at most {_LARGEST_COMMAND:,} bytes")
    return body


class _Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, hub: Hub) -> None:
        super().__init__(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))
        self._hub = hub

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Or it would wait for the tabs that are waiting for news.
        self._hub.close()
        await super().shutdown(sockets)


async def serve(opening: Opening, port: int, ready: Callable[[Hub, str], Awaitable[None]]) -> None:
    """Until it is interrupted. `ready` gets the address, once the game has opened."""
    hub = Hub(opening)
    try:
        with _listener(port) as listener:
            host, key = f"{_LOOPBACK}:{listener.getsockname()[1]}", secrets.token_urlsafe(18)
            await hub.begin()
            await ready(hub, f"http://{host}/?key={key}")
            await _Server(_Guard(Starlette(routes=_routes(hub)), host, key), hub).serve([listener])
    finally:
        hub.close()


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        message = f"cannot listen there ({error.strerror}); leave it out for a free port"
        raise ScenarioError(Problem(message, f"--port {port}")) from None
    # Or the body of each answer waits some 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
