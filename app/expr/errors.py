"""What is wrong with an expression."""

from app.errors import EmberstageError


class ExpressionError(EmberstageError):
    """A syntax error. `column` counts characters from 1, across lines."""

    def __init__(self, message: str, column: int) -> None:
        super().__init__(f"column {column}: {message}")
        self.message = message
        self.column = column
