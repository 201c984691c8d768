"""What `TextClassifier` adds to the few-label classifier. `ensemble` puts it together."""
