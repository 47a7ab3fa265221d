"""Why an action was not taken, as a sentence for the player and a status for the API."""


class ActionError(Exception):
    status: int


class Forbidden(ActionError):
    status = 403


class NotFound(ActionError):
    status = 404


class Conflict(ActionError):
    """Too late, stale, full or already done."""

    status = 409


class Illegal(ActionError):
    status = 422


class RateLimited(ActionError):
    status = 429
