"""Chinese-first exam and dialogue question answering."""
