"""The web server and the Flask app."""
