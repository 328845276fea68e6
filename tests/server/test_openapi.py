"""Schemathesis sends what the OpenAPI description allows, and what it does not."""

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from spieltisch.server.api import coach, operations, routes
from tests.server.helpers import new_table, ok

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
ROUTES = [
    (method, route.path)
    for route in [*routes.router.routes, *coach.router.routes, *operations.router.routes]
    for method in route.methods
    if route.include_in_schema
]


@pytest.fixture(scope="module")
def schema(api):
    return schemathesis.openapi.from_dict(ok(api.get("/openapi.json")))


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_request_causes_a_server_error_or_an_undescribed_answer(api, schema, method, path):
    # Made-up ids and tokens alone would never get past 404 and 401.
    tables = [new_table(api, seats=["human", "open"]), new_table(api, "not-alone"), new_table(api)]
    ok(tables[-1].send("POST", "/abandon", "creator"))
    operation = schema[path][method]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(max_examples=20)
    @given(cases, st.sampled_from([0, 1, 2, None]), st.sampled_from([0, "creator"]))
    def check(case, table, who):
        headers = {}
        if table is not None and "{id}" in path:
            case.path_parameters["id"] = tables[table].id
            headers["Authorization"] = f"Bearer {tables[table].token(who)}"
        (case.query or {}).pop("wait", None)
        case.call_and_validate(base_url=str(api.base_url), headers=headers, checks=CHECKS)

    check()
