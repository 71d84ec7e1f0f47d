"""Pictures and voice on their way to the router. Only a member's own voice ever becomes a request."""
