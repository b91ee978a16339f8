class RefusedError(Exception):
    """The action was not carried out. The message tells a person why, and what to do."""
