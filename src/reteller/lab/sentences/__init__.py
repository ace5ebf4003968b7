"""The sentence-level task of Wang et al.: a few records, and a sentence on other records."""
