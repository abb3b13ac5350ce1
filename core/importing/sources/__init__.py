"""One reader for each kind of export. Each yields records in the words of Carlore's own JSON Lines."""
