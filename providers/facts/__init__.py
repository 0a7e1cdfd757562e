"""Film facts from Wikidata and Wikipedia."""
