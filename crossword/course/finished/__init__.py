"""The player that the later lessons lead to, with the values that it learned."""
