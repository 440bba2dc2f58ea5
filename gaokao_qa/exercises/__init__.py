"""Cloze exercises made from any Chinese passage: `making.generate` is the way in."""
