"""What a reader sees of a review: its rows, their keywords, and the model's reasons."""
