# Landing on another player's colour lengthens your own dog, not theirs.
name: egen-hund
description: Det er den hund, der lander på poteaftrykket, som vokser.
who_grows: lander
