"""What an operator's reviews add to a fingerprint."""
