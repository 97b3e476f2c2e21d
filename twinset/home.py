"""The installation's data folder and its secret."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def folder() -> Path:
    return Path(os.environ.get("TWINSET_HOME") or user_data_path("twinset")).expanduser().resolve()


def secret() -> str:
    """Return the secret, making it on first use. It keys fingerprints, so it must never change."""
    if given := os.environ.get("TWINSET_SECRET_KEY"):
        return given
    path = folder() / "secret"
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            # Linking fails where the file exists, so two first commands agree on one secret.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
