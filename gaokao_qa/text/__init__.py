"""Folding, sentences, words and pinyin."""
