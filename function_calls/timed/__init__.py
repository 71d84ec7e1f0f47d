"""What every feature that puts something on a schedule shares."""
