"""Sources of showtimes, each behind the `Showtimes` port."""
