"""Running cases under lit and judging them."""
