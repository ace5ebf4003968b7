"""PyTorch modules (extra: train)."""
