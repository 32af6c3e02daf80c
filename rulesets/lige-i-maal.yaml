# The hind paws must stop just over the line. A higher roll moves nothing.
name: lige-i-maal
description: Det sidste kast skal passe præcist.
finish: exact
