"""Wiring only: settings, URLs, WSGI, the Celery app and the `twinset` command."""
