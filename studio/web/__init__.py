"""Pages, the admin and live updates."""
