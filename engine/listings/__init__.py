"""What a listing is: a film, a double bill or an event, and on what conditions it is shown."""
