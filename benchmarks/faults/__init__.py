"""The real daemon under kills, dropped links, a flaky model, a wrong clock and other faults."""
