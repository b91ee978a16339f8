"""How a spec reaches a host: one module for each dialect."""
