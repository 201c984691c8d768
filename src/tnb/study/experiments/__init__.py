"""What is drawn, which methods run on it, and what is measured."""
