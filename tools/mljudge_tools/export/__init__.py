"""Write a problem as the package of a contest or course platform, one module a format."""
