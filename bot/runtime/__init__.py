"""Carries an update from the inbox, through a feature, to the outbox."""
