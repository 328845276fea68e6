"""What a route, of the API or of a page, gets from its request."""

from starlette.requests import HTTPConnection

from spieltisch.i18n.language import Language, best_language
from spieltisch.server.hosting import address
from spieltisch.server.runtime import Runtime
from spieltisch.server.tables.service import TableService


def runtime_of(request: HTTPConnection) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


def tables_of(request: HTTPConnection) -> TableService:
    return runtime_of(request).tables


def language_of(request: HTTPConnection) -> Language:
    """The best for `Accept-Language`."""
    tags = [tag.partition(";") for tag in request.headers.get("accept-language", "").split(",")]
    weighted = [(_weight(parameter), code) for code, _, parameter in tags]
    weighted.sort(key=lambda entry: -entry[0])
    return best_language(code for weight, code in weighted if weight > 0)


def _weight(parameter: str) -> float:
    try:
        return float(parameter.partition("=")[2] or 1)
    except ValueError:
        return 0


def client_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def base_url(request: HTTPConnection) -> str:
    """For links and QR codes. Once the server is open to others, it never names localhost."""
    settings, url = runtime_of(request).settings, request.base_url
    if settings.public_url:
        return settings.public_url
    host = url.hostname or ""
    if address.reach_of(settings) == "network" and (
        address.is_loopback(host) or address.is_wildcard(host)
    ):
        return address.url_of(address.network_hosts(settings)[0], url.port or 80)
    return f"{'https' if url.is_secure else 'http'}://{url.netloc}"
