"""The values that every part of Matinee shares."""
