"""Pretrained sentence encoders: their files, running them, and the cache of their vectors."""
