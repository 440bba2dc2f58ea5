"""A consultation: which of a rule's conditions the user meets, one question at a time."""
