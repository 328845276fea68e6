"""Notre Dame in words."""

from spieltisch.locale.notre_dame.wording import NotreDameWording

WORDING = NotreDameWording
