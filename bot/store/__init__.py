"""The database: a module per subject, with its tables and plain functions that take a connection."""
