"""Extraction: a file to styled lines."""
