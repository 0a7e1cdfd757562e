"""What the handlers share: a turn's state, and the steps that several conversations take."""
