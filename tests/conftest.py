import os

import pytest
from hypothesis import HealthCheck, settings

from projects import guards
from tests.support.installation import Installation
from tests.support.team import Team

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
collect_ignore = [] if os.environ.get("TWINSET_REFERENCE_DATA") else ["reference"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption("--services", action="store_true", help="also run the tests that start PostgreSQL and Redis")


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "test_services.py" and not config.getoption("--services")) or None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr[-1]}"
    return report


@pytest.fixture
def team(transactional_db, tmp_path, settings):
    yield Team(tmp_path)
    # The triggers would refuse to let the tables be emptied. Emptying them puts the triggers back.
    guards.remove()
    for file in settings.SPOOL_DIR.iterdir():
        file.unlink()


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path) as made:
        yield made
