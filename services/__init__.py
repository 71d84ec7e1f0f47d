"""The business of each feature: typed values in, typed values out."""
