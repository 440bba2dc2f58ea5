"""Readers turn a question into an answer."""
