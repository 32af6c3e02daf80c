# Everybody gets as many turns. Of the dogs that are home by then, the furthest wins.
name: sidste-runde
description: Runden spilles færdig, så alle får lige mange ture.
ends: end_of_round
