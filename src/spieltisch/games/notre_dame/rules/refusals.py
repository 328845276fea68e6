"""Sentences that several questions refuse an action with."""

from spieltisch.engine.errors import N_

NO_CUBE_THERE = N_("You have no cube there.")
NO_CUBE_LEFT = N_("The general supply has none of your cubes left.")
