"""The number format that training steps compute in."""

import torch


def fastest_precision(device: torch.device) -> torch.autocast:
    """bf16, except on processors without instructions for it, where fp32 is faster."""
    half = device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device.type, torch.bfloat16, half, cache_enabled=False)
