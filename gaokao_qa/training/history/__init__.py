"""Training the two history readers."""
