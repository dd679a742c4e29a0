"""Measures jitgate's speed against its targets. `./dev bench` runs it."""
