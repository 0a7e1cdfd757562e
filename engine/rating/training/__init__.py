"""Learns a rating network. Only this package and the paper's training import torch and scipy."""
