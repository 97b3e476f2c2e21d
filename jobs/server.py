"""The built-in web server, which also runs the jobs where there is no Redis."""

import io
import logging
import signal
import sys
import threading
from collections.abc import Callable

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from jobs import sweeper
from projects.errors import Refused


def serve(host: str, port: int, greet: Callable[[str], None]) -> None:
    """Serve until stopped, calling `greet` with the address once the port is ours."""
    call_command("check", stdout=io.StringIO())
    everywhere = host in ("0.0.0.0", "::")  # noqa: S104
    settings.ALLOWED_HOSTS.append("*" if everywhere and not settings.PUBLIC_URL else host)
    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            connection_limit=1000,
            asyncore_use_poll=True,
            max_request_body_size=5 * 2**30,
            # Django decides whether to trust X-Forwarded-Proto.
            clear_untrusted_proxy_headers=False,
            ident="",
        )
    except (OSError, ValueError, OverflowError) as error:
        raise Refused(f"Can't listen on {host}:{port} ({error}). Choose another with --port.") from error
    logging.getLogger("waitress").setLevel(logging.WARNING)
    threading.Thread(target=sweeper.forever, daemon=True).start()
    shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    greet(settings.PUBLIC_URL or f"http://{shown}:{getattr(server, 'effective_port', port)}")
    sys.stdout.flush()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # A thread that holds a write lock waits this long for the interpreter after each of its queries.
    sys.setswitchinterval(0.0005)
    server.run()
