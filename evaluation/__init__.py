"""Runs, grading, refusal rates and the trade-off curve."""
