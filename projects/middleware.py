import errno
import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.gzip import GZipMiddleware

from projects.access import page
from projects.errors import Forbidden, Invalid, NotFound, Refused, Unavailable

logger = logging.getLogger(__name__)


def _bare(request: HttpRequest, error: Refused) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": str(error)}, status=error.status)
    return HttpResponse(str(error), "text/plain; charset=utf-8", status=error.status)


def refusal(request: HttpRequest, error: Refused) -> HttpResponse:
    if request.path.startswith("/api/") or request.headers.get("HX-Request"):
        return _bare(request, error)
    return page(request, "refused.html", error.status, message=str(error))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, NotFound("There is nothing at this address."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, Forbidden("This form is out of date. Reload the page and send it again."))


class PrivatePages:
    """Keeps requests' text out of caches, and turns a refusal into a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, Invalid("The address holds a NUL character."))
        response = self.get_response(request)
        response.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError) or getattr(error, "errno", None) == errno.ENOSPC:
            logger.error("Storage failed: %s", str(error).partition("\n")[0])
            # Not a page: rendering one reads the session from the same database.
            return _bare(request, Unavailable("The database can't be reached, or its disk is full. Try again soon."))
        return refusal(request, error) if isinstance(error, Refused) else None


class CompressStaticFiles(GZipMiddleware):
    """Static files are served from the package as they are, with no build step to compress them."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.path.startswith(str(settings.STATIC_URL)) and response.status_code == 200:
            return super().process_response(request, response)
        return response
