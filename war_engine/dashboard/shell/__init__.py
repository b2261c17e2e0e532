"""What surrounds every page: its address, settings, menu, sidebar and Share."""
