"""The one router: text becomes a validated function call, and its result a reply."""
