# A dog stays by its doghouse until its player rolls a six.
name: sekser-ud
description: Der skal en sekser til for at komme ud af hundehuset.
start_on: [6]
