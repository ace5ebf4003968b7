"""Knowledge of particular kinds of report, added to the core."""
