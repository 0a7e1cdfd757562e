"""Failures whose message is fit to show to whoever caused them."""


class MatineeError(Exception):
    """Bad input or a bad set-up. The message is one clear line, and holds no key."""


class ProviderError(MatineeError):
    """An outside service gave no usable answer."""
