"""The MCP servers that the settings name. Only `link` imports the SDK, and it is imported on first use."""
