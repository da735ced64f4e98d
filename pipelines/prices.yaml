# yaml-language-server: $schema=job.schema.json
#
# Each sale with the price that was in force at its time, and the season that it fell in.
#   joist run pipelines/prices.yaml [IN... OUT]
from: [../data/prices/input]
inputs:
  sales:   {files: "sales*"}
  prices:  {files: "prices*"}
  seasons: {files: "seasons*"}
joins:
  - {with: prices, on: item, as-of: "sold>=since"}
  - {with: seasons, between: "sold=from..<until", expect: "m:1"}
output:
  select: [sale, item, sold, price, season]
