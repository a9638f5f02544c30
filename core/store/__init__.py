"""What coders did: the journal, its events and the state they add up to."""
