"""The routes under api/. They serve only the review page, and are no public interface."""
