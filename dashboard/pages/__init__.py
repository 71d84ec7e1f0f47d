"""Every module or package here that has a `blueprint` is served. nav.py names those in the menu."""
