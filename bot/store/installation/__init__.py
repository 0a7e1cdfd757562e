"""What belongs to the installation, and names nobody."""
