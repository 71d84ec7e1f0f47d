"""Questions about days, holidays and years. Every answer is computed."""
