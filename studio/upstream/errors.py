class UpstreamError(Exception):
    """An upstream gave no answer. The message names the cause, for a person to read, and holds no credential."""
