"""Making a cloze exercise: choose a passage and settings, then review it before it is saved."""
