"""Choosing the reply to a conversation."""
