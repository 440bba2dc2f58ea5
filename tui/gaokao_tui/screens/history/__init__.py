"""The history graph: asking it, looking through it, and adding a teacher's notes to it."""
