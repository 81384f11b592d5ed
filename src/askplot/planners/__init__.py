"""The two planners. Both make the same `Plan`, and nothing downstream knows which one ran."""
