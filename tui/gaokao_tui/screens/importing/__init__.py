"""Importing: choose a source, then check and fix each paper before it is saved."""
