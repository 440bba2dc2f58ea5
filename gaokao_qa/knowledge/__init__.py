"""The history graph: the shipped entries and a teacher's notes. Nothing here loads a model."""
