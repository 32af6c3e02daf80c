# Pips that are not needed to get home are counted backwards, and the dog lands there.
name: retur
description: Slår man for meget til sidst, tælles resten baglæns.
finish: bounce
