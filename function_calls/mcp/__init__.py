"""Each MCP server in the settings is a feature, and each of its tools a function."""
