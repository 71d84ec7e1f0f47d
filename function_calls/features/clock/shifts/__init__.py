"""Named shifts, and who works which on what day."""
