"""The four services of specs/ops."""
