"""What every other folder builds on: errors, messages, progress, arrays, files and measures."""
