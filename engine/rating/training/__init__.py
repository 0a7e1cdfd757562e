"""Learns the rating network. Serving never imports this package, which needs torch and scipy."""
