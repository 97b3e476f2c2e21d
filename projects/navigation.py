"""The template tag for a link in a project's navigation."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def link(context: template.RequestContext, name: str, title: str, also_current_on: str = "") -> SafeString:
    here = context.request.resolver_match
    current = here and here.url_name in (name, *also_current_on.split())
    markup = '<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>'
    return format_html(markup, reverse(name, args=[context["slug"]]), title)
