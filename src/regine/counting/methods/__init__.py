"""The ways to count. Each cuts a count into the units of a plan; `choice` picks among them."""
