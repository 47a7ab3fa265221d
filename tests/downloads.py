import json

from django.http import HttpResponse


def read_whole(response):
    """A streamed answer as an ordinary one."""
    if not response.streaming:
        return response
    whole = HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
    whole.cookies, whole.json = response.cookies, lambda: json.loads(whole.text)
    return whole
