"""Data that ships with gaokao-qa. All of it is model-written."""
