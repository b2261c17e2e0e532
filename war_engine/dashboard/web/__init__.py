"""The web server: how it starts, and what it answers before Streamlit does."""
