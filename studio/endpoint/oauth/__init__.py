"""The authorization server by which people let clients call endpoints, on django-oauth-toolkit."""
