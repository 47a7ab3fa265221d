"""What `serve` runs: the site of `league.wsgi`, behind a front that keeps the streams."""

from league import wsgi

# isort: split
# Django has to be set up first.
from league.runtime.front.app import Front

application = Front(wsgi.application)
