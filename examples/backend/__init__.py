"""One backend that serves specs/shop and specs/ops from made-up data, kept in memory."""
