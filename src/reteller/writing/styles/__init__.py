"""A style, its proof, and the TOML file that holds it."""
