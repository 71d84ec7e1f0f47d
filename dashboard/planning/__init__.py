"""What the pages for reminders, tasks, lists and the calendar share."""
