"""The learning curve, the estimates and the verdict."""
