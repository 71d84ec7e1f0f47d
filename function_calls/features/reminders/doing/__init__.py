"""What was done: answers to reminders, questions about them, and repeats that count from completion."""
