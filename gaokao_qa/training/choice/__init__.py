"""Training the reader of questions with options."""
