"""Resumable background work."""
