"""A database engine for Django, which finds it by the name of its `base` module."""
