"""The campaign as one self-contained page. See docs/report.md."""
