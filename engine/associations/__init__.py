"""Which films suit a mood: from (user, mood, film) associations, and from what each film feels like."""
