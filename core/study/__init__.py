"""The paper's harness and the simulated coder."""
