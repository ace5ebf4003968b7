"""A sport that is only a folder of TOML. The core reads and retells; the folder adds to it."""
