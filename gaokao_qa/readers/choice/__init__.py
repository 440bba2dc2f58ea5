"""The reader of questions with options."""
