"""Practising and marking: grading, scheduling, sessions, results and statistics."""
