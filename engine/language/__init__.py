"""What a message asks for: one parser, and the rules by which its result changes the last request."""
