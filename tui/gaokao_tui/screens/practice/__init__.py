"""Practice, mock exams and 背题: setting one up, and sitting it."""
