"""Speed, measured side by side through the commands that users type."""
