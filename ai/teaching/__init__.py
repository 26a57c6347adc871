"""What the stepper, the explorer and the lessons show. All of it is read from the real search."""
