"""A program's output in any wording: `lines`, then `facts` and `opening`, then `check`.

No style has a reader of its own. The facts are aligned with our game, a round at a time.
"""
