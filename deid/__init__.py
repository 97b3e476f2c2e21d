"""Text in; scrubbed text, spans and method out. Imports no Django."""
