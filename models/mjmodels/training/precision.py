"""Where training steps are computed, and in which number format."""

import torch


def training_device() -> torch.device:
    # Every batch has one shape, so cuDNN may time its kernels once and keep the fastest.
    torch.backends.cudnn.benchmark = True
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fastest_precision(device: torch.device) -> torch.autocast:
    """bf16, except on CPUs without instructions for it, where fp32 is faster."""
    half = device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device.type, torch.bfloat16, half, cache_enabled=False)
