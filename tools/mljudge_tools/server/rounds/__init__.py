"""What people submit to, and the results that they see."""
