"""Every sentence, and how numbers are written."""
