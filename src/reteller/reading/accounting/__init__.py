"""Account for the words that no statement covers: as constants, standing text or gaps."""
