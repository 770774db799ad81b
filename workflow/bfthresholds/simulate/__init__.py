"""From settings to `conditions.csv`: conditions, engines, shards and their merge."""
