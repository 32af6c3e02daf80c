# For small hands: a dog is never taken apart. With one piece it is always at full
# length, so a hit pushes it back, and its own colour moves it forward.
name: uden-ombygning
description: Til små hænder. Hundene rykker frem og tilbage og skilles aldrig ad.
max_pieces: 1
nothing_to_remove: step_forward
readings:
  last_piece: keep
