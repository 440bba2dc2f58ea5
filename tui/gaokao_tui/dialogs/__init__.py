"""Modal screens. Each is dismissed with a typed result, or with None when the user backs out."""
