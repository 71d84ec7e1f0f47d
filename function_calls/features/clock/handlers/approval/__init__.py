"""Leave, 补卡 and overtime go onto a record through here: at once, or when an admin has approved."""
