"""Training a reader: its data, examples, calibration and model card."""
