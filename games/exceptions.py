"""Why an action was refused: a sentence for the player, and a status and a code for programs."""


class ActionError(Exception):
    status: int
    code: str
    """It never changes, though the sentence may be reworded or translated."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code or self.code


class Forbidden(ActionError):
    status, code = 403, "forbidden"


class NotFound(ActionError):
    status, code = 404, "not_found"


class Conflict(ActionError):
    """Too late, stale, full or already done."""

    status, code = 409, "conflict"


class Illegal(ActionError):
    status, code = 422, "illegal"


class RateLimited(ActionError):
    status, code = 429, "rate_limited"
