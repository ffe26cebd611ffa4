"""YAML to frozen, typed models."""
