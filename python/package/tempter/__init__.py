"""Can a walk through a grid maze go from S to D in exactly T moves, never entering a cell twice?

>>> maze = Maze(["S..", "..D"])
>>> maze.solve(5).walk.moves
'DRURD'
>>> maze.counts()
{3: 3, 5: 1}
"""

from ._errors import (
    Error,
    FalseClaimError,
    InternalError,
    InvalidWalkError,
    LimitError,
    MazeError,
    OptionError,
)
from ._tempter import Answer, Formula, Graph, Maze, Walk, __version__, families, generate, read

__all__ = [
    "Answer",
    "Error",
    "FalseClaimError",
    "Formula",
    "Graph",
    "InternalError",
    "InvalidWalkError",
    "LimitError",
    "Maze",
    "MazeError",
    "OptionError",
    "Walk",
    "__version__",
    "families",
    "generate",
    "read",
]
