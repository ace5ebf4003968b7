"""`reteller mcp`: tools with which a user's own assistant finishes a style (extra: mcp)."""
