"""What the report shows at each point of a campaign, as plain data. See docs/report.md."""
