"""Recognizers that need no model. Each module's `find` yields the spans of one family of identifiers."""
