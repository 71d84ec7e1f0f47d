"""The first run: pages on loopback that lead from no settings to a delivered reminder."""
