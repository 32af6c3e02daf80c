# The first dog home has won, and the others race on for their places.
name: alle-i-maal
description: Der spilles videre om pladserne, til alle hunde er i mål.
ends: all_home
