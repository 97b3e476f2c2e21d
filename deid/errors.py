class ScrubError(Exception):
    """One request could not be scrubbed. The message never quotes the request."""


class ModelError(Exception):
    """The name model can't be fetched or loaded."""
