"""The OAuth authorization server for endpoints, built on django-oauth-toolkit."""
