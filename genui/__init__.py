"""Tool in, checked view out. A library that knows neither Django nor the studio."""
