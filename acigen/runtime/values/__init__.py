"""Values as a caller writes them, and as the wire wants them. Nothing here knows of plans."""
