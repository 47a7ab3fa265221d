"""Why an action was not taken, as a sentence for the player and a status for the API."""


class Refusal(Exception):
    status: int


class Forbidden(Refusal):
    status = 403


class Unknown(Refusal):
    status = 404


class Conflict(Refusal):
    """Too late, stale, full or already done."""

    status = 409


class Illegal(Refusal):
    status = 422


class TooFast(Refusal):
    status = 429
