"""The four services of specs/shop."""
