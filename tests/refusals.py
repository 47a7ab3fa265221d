from contextlib import contextmanager

import pytest


@contextmanager
def refused(kind, code):
    """A refusal is known by its code, since its wording may change."""
    with pytest.raises(kind) as raised:
        yield raised
    assert raised.value.code == code, raised.value
