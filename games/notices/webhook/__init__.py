"""Public events, posted to the league's Discord or Slack channel."""
