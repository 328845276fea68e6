"""What a route, of the API or of a page, gets from its request."""

from starlette.requests import HTTPConnection

from spieltisch.i18n.language import Language
from spieltisch.server.errors import accepted_language
from spieltisch.server.hosting import address
from spieltisch.server.tables.service import TableService


def tables_of(request: HTTPConnection) -> TableService:
    tables: TableService = request.app.state.tables
    return tables


def language_of(request: HTTPConnection) -> Language:
    return accepted_language(request.headers.get("accept-language", ""))


def client_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def reach(request: HTTPConnection) -> address.Reach:
    return address.reach_of(tables_of(request).settings)


def base_url(request: HTTPConnection) -> str:
    """For links and QR codes. Once the server is open to others, it never names localhost."""
    settings, url = tables_of(request).settings, request.base_url
    if settings.public_url:
        return settings.public_url
    host = url.hostname or ""
    if reach(request) == "network" and (address.is_loopback(host) or address.is_everywhere(host)):
        return address.url_of(address.network_hosts(settings)[0], url.port or 80)
    return f"{'https' if url.is_secure else 'http'}://{url.netloc}"
