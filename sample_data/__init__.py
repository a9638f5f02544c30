"""The demo's survey answers and codebook."""
