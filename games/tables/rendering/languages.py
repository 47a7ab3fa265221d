"""Words that differ only by the reader's language are worked out once for each."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django import template
from django.templatetags import i18n
from django.utils.translation import get_language

Function = TypeVar("Function", bound=Callable[..., str])

register = template.Library()


def cache_by_language(function: Function) -> Function:
    @lru_cache(maxsize=4096)
    def call_in(language: str | None, *arguments: Hashable) -> str:
        return function(*arguments)

    @wraps(function)
    def call(*arguments: Hashable) -> str:
        return call_in(get_language(), *arguments)

    return cast(Function, call)


class FixedText(template.Node):
    def __init__(self, node: template.Node) -> None:
        self.node = node
        self.by_language: dict[str | None, Any] = {}

    def render(self, context: template.Context) -> Any:
        language = get_language()
        if language not in self.by_language:
            self.by_language[language] = self.node.render(context)
        return self.by_language[language]


@register.tag
def translate(parser: template.base.Parser, token: template.base.Token) -> template.Node:
    """Django's own tag, which looks up a quoted text anew at every use."""
    node: template.Node = i18n.register.tags["translate"](parser, token)
    _name, text, *options = token.split_contents()
    is_quoted = text[0] in "\"'" and text.index(text[0], 1) == len(text) - 1
    return FixedText(node) if is_quoted and not options else node
