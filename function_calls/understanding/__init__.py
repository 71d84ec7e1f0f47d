"""From a message to calls, without a model: spans, readings and the judge."""
