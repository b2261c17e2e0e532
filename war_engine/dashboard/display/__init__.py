"""Text and errors on the screen, and the parts of the saved file. It knows no visitor or job."""
