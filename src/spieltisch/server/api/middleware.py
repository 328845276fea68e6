"""Stands in front of every route: origin, rate and size on the way in, headers on the way out."""

import asyncio
import re
import time
from itertools import accumulate

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.engine.errors import N_
from spieltisch.engine.limits import MAX_RECORD_BYTES
from spieltisch.server import limits
from spieltisch.server.api.context import client_of
from spieltisch.server.api.responses import refuse
from spieltisch.server.errors import Refusal, log_fault, our_fault
from spieltisch.server.metrics import Metrics
from spieltisch.server.settings import Settings

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_PRIVATE_HEADERS = [*_HEADERS, (b"cache-control", b"no-store")]
_STATIC = "/static/"
_READING = ("GET", "HEAD", "OPTIONS")
_NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, metrics: Metrics) -> None:
        self._app = app
        self._public_url = settings.public_url
        self._metrics = metrics
        self._requests = limits.Throttle(limits.REQUESTS, settings.rate_limit)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._http(HTTPConnection(scope), receive, send)
        elif scope["type"] == "websocket":
            await self._websocket(HTTPConnection(scope), receive, send)
        else:
            await self._app(scope, receive, send)

    async def _http(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        scope, started, has_answered = request.scope, time.perf_counter(), False
        is_static = _STATIC in scope["path"] and scope["method"] in _READING

        async def send_with_headers(message: Message) -> None:
            nonlocal has_answered
            if message["type"] == "http.response.start":
                has_answered = True
                own = dict(message["headers"])
                defaults = _HEADERS if is_static else _PRIVATE_HEADERS
                message["headers"] = [
                    *message["headers"],
                    *(h for h in defaults if h[0] not in own),
                ]
                self._metrics.requests.labels(message["status"]).inc()
                self._metrics.request_seconds.observe(time.perf_counter() - started)
            await send(message)

        try:
            if not is_static and scope["path"] != "/health":
                self._requests.take(client_of(request))
            if scope["method"] not in _READING:
                self._check_origin(request)
                receive = _replaying(await _body(request, receive), receive)
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            if not isinstance(error, Refusal):
                log_fault("A request failed.", error)
            if not has_answered:
                refusal = error if isinstance(error, Refusal) else our_fault()
                await refuse(request, refusal)(scope, receive, send_with_headers)

    async def _websocket(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        try:
            self._requests.take(client_of(request))
            self._check_origin(request)
        except Refusal as refusal:
            await refuse(request, refusal)(request.scope, receive, send)
            return
        try:
            await self._app(request.scope, receive, send)
        except Exception as error:
            log_fault("A live connection failed.", error)

    def _check_origin(self, request: HTTPConnection) -> None:
        """Browsers name the site that a request comes from. Other programs name none."""
        origin = request.headers.get("origin")
        host = request.headers.get("host", "").lower()
        if origin not in (None, self._public_url, f"http://{host}", f"https://{host}"):
            raise Refusal(403, N_("This request comes from another site."))


async def _body(request: HTTPConnection, receive: Receive) -> bytes:
    is_form = request.headers.get("content-type", "").startswith("multipart/form-data")
    is_upload = is_form or request.scope["path"] == "/api/records"
    limit = MAX_RECORD_BYTES if is_upload else limits.MAX_BODY_BYTES
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced) > limit:
        raise _too_large(limit)
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > limit:
                    raise _too_large(limit)
    except TimeoutError:
        raise Refusal(408, N_("The request did not arrive in time.")) from None
    if not is_upload and _nesting(bytes(body)) > limits.MAX_NESTING:
        sentence = N_("A request may be nested at most %(limit)s deep.")
        raise Refusal(413, sentence, limit=limits.MAX_NESTING)
    return bytes(body)


def _too_large(limit: int) -> Refusal:
    return Refusal(413, N_("A request may have at most %(limit)s bytes."), limit=limit)


def _nesting(body: bytes) -> int:
    brackets = _NOT_A_BRACKET.sub(b"", body)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return waiting.pop() if waiting else await receive()

    return receive_again
