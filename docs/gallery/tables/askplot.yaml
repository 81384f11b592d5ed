version: 1
tables:
  districts: {source: &invented Invented data.}
  profits: {source: *invented}
  programmes: {source: *invented}
  regions: {source: 虚构数据。}
  survey: {source: *invented}
  visits: {source: *invented}
