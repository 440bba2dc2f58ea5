"""Networks, the trainer, export, the int8 runtime and the shipped weights."""
