"""The party of a group night."""
