"""The operator's web page. Flask is imported only when the dashboard is switched on."""
