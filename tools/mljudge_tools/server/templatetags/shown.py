"""Times and points as every page writes them."""

from datetime import datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html

from mljudge.results import tidy

register = template.Library()
register.filter("points", tidy)


@register.filter
def moment(time: datetime) -> str:
    """A time in the site's zone, with its year unless that is this one."""
    local = timezone.localtime(time)
    year = "" if local.year == timezone.localtime().year else " Y"
    text = dateformat.format(local, f"D j M{year}, H:i T")
    return format_html('<time datetime="{}">{}</time>', local.isoformat(), text)


@register.filter
def countdown(time: datetime) -> str:
    """The time that is left, which the page's script keeps running."""
    left = max(0, (time - timezone.now()).total_seconds())
    return format_html(
        '<span class="countdown" data-seconds="{}">{} min</span>', f"{left:.1f}", int(left // 60)
    )
