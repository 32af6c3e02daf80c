# With two or three players, many paw prints belong to nobody.
# Here they hit the next player clockwise.
name: faa-spillere
description: Til to eller tre. Ledige farver rammer den næste spiller.
readings:
  absent_colour: next_player
