"""The pages for reminders, tasks, lists and the calendar, and what they share."""
