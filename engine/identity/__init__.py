"""Which film a title means: in a listing, an export, a post or a typed message."""
