"""The real daemon under kills, dropped links, slow acknowledgements, redeliveries and a flaky model."""
