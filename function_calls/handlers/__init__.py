"""One module per feature: argument models, handlers and the wording of replies."""
