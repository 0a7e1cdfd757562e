"""CA-MCRS as Vu and Le (2023) describe it, with its three baselines as switches."""
