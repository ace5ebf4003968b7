"""A recap's figures of this game: whose each is, and which statistic."""
