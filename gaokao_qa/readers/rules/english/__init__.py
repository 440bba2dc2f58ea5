"""English rule texts are cut into conditions by rules of grammar."""
