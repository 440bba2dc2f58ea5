"""The extractive reader: the answer is a span of the passage."""
