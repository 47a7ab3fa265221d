from django import template

from league.nights.prospects import next_for

register = template.Library()
register.simple_tag(next_for, name="next_night")
