"""The book's explorers, one to a file."""
