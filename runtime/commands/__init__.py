"""One module per command. Each has `run(options, settings)`, and is imported only when it is used."""
