import atexit
import os
import shutil
import tempfile

# Tests never touch a real installation: only `make test-all` can give them a database server.
os.environ["TWINSET_HOME"] = _home = tempfile.mkdtemp(prefix="twinset-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "TWINSET_URL", "TWINSET_SECRET_KEY"):
    os.environ.pop(_name, None)
if _server := os.environ.get("TWINSET_TEST_POSTGRES"):
    os.environ["DATABASE_URL"] = f"{_server}/postgres"

from twinset.settings import *  # noqa: E402, F403
from twinset.settings import DATABASES, SPOOL_DIR  # noqa: E402

SPOOL_DIR.mkdir()
if not _server:
    # A file, so that threads share it and tests can read its bytes.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
