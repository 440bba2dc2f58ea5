"""Readers that fill blanks: with a word of the passage, a given option, or a sentence."""
