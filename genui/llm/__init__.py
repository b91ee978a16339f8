"""Talks to OpenAI-compatible model providers: requests, streaming, retries and failures."""
