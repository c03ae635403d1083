"""What an agent sees and does: its observation and action spaces."""
