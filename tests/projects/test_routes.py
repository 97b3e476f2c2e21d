import io
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from projects import people
from tests.support import routes
from tests.support.team import Person, body_of


def send(person, method, url, **headers):
    if url.startswith("/api/"):
        headers |= {"Authorization": f"Token {person.token}"} if person else {}
        return (person.program if person else Client()).generic(method, url, "{}", "application/json", headers=headers)
    return (person.browser if person else Client()).generic(method, url, headers=headers)


def kept_out(response):
    if response.status_code == 302:
        return response.url.startswith("/sign-in/?next=")
    content = body_of(response)
    return response.status_code == 401 or b"This needs the role" in content or b"not a member of it" in content


def test_the_table_names_every_route_and_method():
    listed = {(route, method) for route, method, _ in routes.table()}
    assert {route for route, _ in listed} == {route for route, _ in routes.declared()}
    for route, view in routes.declared():
        methods = set(view.cls().allowed_methods) - {"OPTIONS", "HEAD"} if hasattr(view, "cls") else set()
        assert {(route, method) for method in methods} <= listed


def test_each_route_admits_its_roles_and_nobody_else(team):
    ids = routes.grow(team, 1)
    people.grant(
        people.create_project("other"),
        outsider := people.ensure_user("out"),
        ["labeler", "adjudicator", "privacy", "curator"],
        None,
    )
    cast = {"L": team.ann, "A": team.judge, "P": team.priv, "C": team.cur, "O": Person(outsider, "other"), "*": None}
    wrong = []
    for route, method, allowed in sorted(routes.table(), key=lambda entry: entry[1] != "GET"):
        for who, person in cast.items():
            response = send(person, method, routes.url_of(route, ids))
            works = response.status_code < 400 or method != "GET" or "sign-out" in route
            if kept_out(response) == (who in allowed) or (who in allowed and not works):
                wrong.append((method, route, who, response.status_code))
    assert wrong == []


def test_another_projects_ids_are_not_found_under_ones_own_slug(team):
    ids = routes.grow(team, 1) | {"slug": "other"}
    people.grant(
        people.create_project("other"),
        outsider := people.ensure_user("out"),
        ["labeler", "adjudicator", "privacy", "curator"],
        None,
    )
    nested = [(route, method) for route, method, _ in routes.table() if "<slug>" in route and route.count("<") > 1]
    person = Person(outsider, "other")
    answers = {(route, method): send(person, method, routes.url_of(route, ids)).status_code for route, method in nested}
    # An empty body may be refused before the id is looked up.
    assert {
        entry: status for entry, status in answers.items() if status not in (404, 410, 400 * (entry[1] != "GET"))
    } == {}


def test_no_page_makes_more_queries_as_the_project_grows(team):
    cast = {"L": team.ann, "A": team.judge, "P": team.priv, "C": team.cur}

    def counts(ids):
        found = {}
        for route, method, allowed in routes.table():
            for headers in ({}, {"HX-Request": "true"}) if method == "GET" and not route.startswith("/api") else ():
                # The first visit may claim an item or record that it was seen.
                for _ in range(2):
                    with CaptureQueriesContext(connection) as queries:
                        send(
                            cast[allowed[-1] if allowed[-1] in cast else "C"],
                            method,
                            routes.url_of(route, ids),
                            **headers,
                        )
                found[route, bool(headers)] = len(queries)
        return found

    few, many = counts(routes.grow(team, 1)), counts(routes.grow(team, 4, 100))
    assert {page: (few[page], count) for page, count in many.items() if count > few[page]} == {}


def test_the_committed_schema_is_current():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=(schema := io.StringIO()))
    committed = Path(__file__).parents[2] / "docs/openapi.yaml"
    assert schema.getvalue() == committed.read_text(), "Run: twinset spectacular --file docs/openapi.yaml"
