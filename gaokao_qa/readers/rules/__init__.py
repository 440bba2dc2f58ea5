"""Conversations about a rule text: decide, or ask what is missing."""
