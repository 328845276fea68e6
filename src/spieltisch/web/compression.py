"""Compresses pages and patches, but not the API: programs mostly sit near the server."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

try:
    from isal.isal_zlib import compress  # Four times as fast, but not built for every processor.
except ImportError:
    from zlib import compress

_FAST, _GZIP = 1, 31


class CompressedPages:
    def __init__(self, app: ASGIApp) -> None:
        self._plain, self._compressed = app, GZipMiddleware(app, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        is_left_alone = path.startswith("/api/") or path.endswith(("/patch", "/actions"))
        await (self._plain if is_left_alone else self._compressed)(scope, receive, send)


def gzipped(encoded: bytes) -> bytes:
    """For patches, which are many and small."""
    return compress(encoded, _FAST, _GZIP)


def compressed_json(request: Request, encoded: bytes) -> Response:
    headers = {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        encoded, headers["Content-Encoding"] = gzipped(encoded), "gzip"
    return Response(encoded, headers=headers, media_type="application/json")
