"""Low-priority processes for hints, bots, large batches and notebooks."""
