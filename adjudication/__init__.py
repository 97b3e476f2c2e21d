"""The queue, decisions, privacy review, agreement and quality."""
