"""Evaluates formulas at a point, in fractions or intervals. It shares no code with sgdcheck."""
