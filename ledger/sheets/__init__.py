"""Turn sheets: plain text to events, and back."""
