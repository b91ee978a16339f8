"""What the geocoder of @modelcontextprotocol/server-map 2.0.3 answers. The real one needs the network."""

PLACES = [("Porto Velho, Rondônia: *Norte*, Brasil", -8.749453, -63.873544), ("Porto, Portugal", 41.149451, -8.610788)]


def listed(places):
    return "\n\n".join(
        f"{number}. {name}\n   Coordinates: {lat:.6f}, {lon:.6f}\n"
        f"   Bounding box: W:{lon - 1:.4f}, S:{lat - 1:.4f}, E:{lon + 1:.4f}, N:{lat + 1:.4f}"
        for number, (name, lat, lon) in enumerate(places, 1)
    )
