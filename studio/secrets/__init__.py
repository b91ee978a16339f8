"""Encryption of stored credentials, access tokens, and the file that holds the secret key."""
