"""Property tests for rule sets and projections."""
