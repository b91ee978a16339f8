"""The `apply` command's TOML file, and the changes that make a team match the file."""
