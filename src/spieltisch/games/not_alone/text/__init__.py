"""Not Alone in words."""

from spieltisch.locale.not_alone.wording import NotAloneWording

WORDING = NotAloneWording
