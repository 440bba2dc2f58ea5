"""The one trainer: recipes, batches, worker processes, the optimiser and checkpoints."""
