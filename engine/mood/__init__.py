"""Reading how someone feels from what they write."""
