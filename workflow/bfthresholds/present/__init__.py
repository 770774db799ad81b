"""From tables to figures and documents."""
