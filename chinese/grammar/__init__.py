"""The time grammar. `rules` is the notation, and each other module covers one kind of expression."""
