import os
import re
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
_django = get_wsgi_application()

NOT_A_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)


def application(environ: dict[str, Any], start_response: Any) -> Any:
    # An unknown charset crashes Django before any middleware runs, and the site reads only UTF-8.
    environ["CONTENT_TYPE"] = NOT_A_BOUNDARY.sub("", environ.get("CONTENT_TYPE", ""))
    return _django(environ, start_response)
