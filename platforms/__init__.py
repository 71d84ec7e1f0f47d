"""Message types, the Platform protocol, and one module or package per chat platform."""
