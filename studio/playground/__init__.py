"""The playground's agent, over AG-UI."""
