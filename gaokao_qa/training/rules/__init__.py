"""Training the rules reader, on ShARC files and on conversations generated from rule logic."""
