from django import template

from league.nights.sign_ups import find_next_prospect

register = template.Library()
register.simple_tag(find_next_prospect, name="next_night")
