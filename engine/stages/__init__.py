"""The steps of one recommendation, as plain functions over arrays."""
