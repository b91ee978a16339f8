"""What the endpoint's benchmarks share: a cheap upstream, a cheap client, and the gateways between them."""
