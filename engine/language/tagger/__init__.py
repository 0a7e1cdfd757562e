"""The model that tags a message's words and classifies the message."""
