"""Training the dialogue reader."""
