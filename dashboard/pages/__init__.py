"""One module or folder for each part of the site. app.py serves them, and nav.py names those in the menu."""
