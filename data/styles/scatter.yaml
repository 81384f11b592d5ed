- id: dense-scatter
  sentence: Draw more than {webgl} points with WebGL, smaller and translucent.
  reason: SVG stalls on thousands of points, and solid dots hide how many lie beneath.
  settings: {webgl: 1000}

- id: point-limit
  sentence: Past {limit} points, draw a random sample of that many and say so.
  reason: More points than this change the file's size, not the picture.
  settings: {limit: 50000}

- id: bubble-area
  required: true
  kinds: [scatter, map]
  sentence: Scale a bubble's area, not its width, with the largest {diameter} pixels across.
  reason: The eye compares areas, so scaling the width squares every ratio.
  settings: {diameter: 60}
