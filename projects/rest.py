"""What every API route shares."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.models import User
from django.core.exceptions import RequestDataTooBig
from django.db.models import Model, QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from projects.access import View, enter
from projects.errors import Invalid, Refused

M = TypeVar("M", bound=Model)
OBJECT = OpenApiTypes.OBJECT
PAGING = [OpenApiParameter("cursor", str), OpenApiParameter("limit", int)]


class Body(serializers.Serializer[Any]):
    """The shape of a request's body. The rules are checked by the functions that the pages call too."""


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RequestDataTooBig):
        error = Invalid("The body is over the limit of 64 MiB. Send a file in its place.")
    if isinstance(error, Refused):
        return Response({"detail": str(error)}, error.status)
    return exception_handler(error, context)


def user_of(request: Request) -> User:
    return cast(User, request.user)


def data_of(request: Request) -> Mapping[str, Any]:
    try:
        data: object = request.data
    except RecursionError:
        raise Invalid("The body is nested too deeply.") from None
    if not isinstance(data, Mapping):
        raise Invalid("Send one JSON object.")
    return data


def body(request: Request, shape: type[serializers.Serializer[Any]], **options: Any) -> dict[str, Any]:
    serializer = shape(data=data_of(request), **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def route(
    methods: str, *roles: str, takes: Any = None, query: tuple[str, ...] = (), returns: Any = OBJECT
) -> Callable[[View], View]:
    """Declare a route. Where its path holds a project's slug, the view gets the `Member` in its place."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, **kwargs: Any) -> Any:
            if "slug" in kwargs:
                return view(request, enter(user_of(request), roles, slug=kwargs.pop("slug")), **kwargs)
            return view(request, **kwargs)

        declared: Any = api_view(methods.split())(cast(Any, guarded))
        parameters = [
            *(PAGING if "page" in query else ()),
            *(OpenApiParameter(name, str) for name in query if name != "page"),
        ]
        for method in methods.split():
            declared = extend_schema(
                methods=[method],
                operation_id=f"{method.lower()}_{view.__name__}",
                request=takes,
                responses={"2XX": returns, "4XX": OBJECT},
                parameters=parameters if method == "GET" else [],
                tags=[view.__module__.partition(".")[0]],
            )(declared)
        return cast(View, declared)

    return decorate


def paged(request: Request, rows: QuerySet[M], show: Callable[[list[M]], list[Any]], ordering: str = "id") -> Response:
    """Answer `{next, results}`. A cursor stays right while rows are being added or settled."""
    paginator = CursorPagination()
    paginator.ordering, paginator.page_size = ordering, 100
    paginator.page_size_query_param, paginator.max_page_size = "limit", 1000
    try:
        found = paginator.paginate_queryset(rows, request) or []
    except (ValueError, OverflowError):
        raise Invalid("The cursor is not one that this API gave out.") from None
    return Response({"next": paginator.get_next_link(), "results": show(found)})


def listed(results: list[Any]) -> Response:
    return Response({"next": None, "results": results})
