"""The review page and the JSON API that `reteller serve` opens (extra: web)."""
