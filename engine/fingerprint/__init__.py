"""Emotional fingerprints: what a film feels like, and which films feel alike (Nosshi and others, section 3.3)."""
