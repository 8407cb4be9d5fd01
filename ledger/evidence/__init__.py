"""What holds against an opponent: signatures, receipts, blocks and joint dice."""
