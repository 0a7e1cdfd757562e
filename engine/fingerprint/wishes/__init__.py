"""How well each film answers a wish in any words."""
