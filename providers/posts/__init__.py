"""Public posts from Bluesky, Mastodon and X."""
