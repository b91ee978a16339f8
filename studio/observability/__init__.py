"""What operators watch: logs, metrics and the heartbeats of running processes."""
