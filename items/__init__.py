"""Reading files, ingest, items and search."""
