"""Widgets that screens share. None of them reads a user's text as markup."""
