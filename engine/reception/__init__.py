"""What critics and juries made of a film."""
