"""One module per feature: from text to a `FunctionCall`, without a model."""
