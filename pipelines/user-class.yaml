# yaml-language-server: $schema=job.schema.json
#
# Users with the titles of their classes. Files named user* hold users, and all others classes.
#   joist run pipelines/user-class.yaml [IN... OUT]
from: [../data/user-class/input]
inputs:
  user:  {files: "user*", delimiter: whitespace, quote: none, columns: [name, sex, age, class]}
  class: {files: "*", exclude: "user*", delimiter: whitespace, quote: none, columns: [class, title]}
joins:
  # cogroup is the plainest form of the pipeline. On large data, use --strategy auto.
  - {with: class, on: class, how: left, strategy: cogroup}
output: {fill: "null", output-header: false}
