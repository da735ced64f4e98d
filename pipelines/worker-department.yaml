# yaml-language-server: $schema=job.schema.json
#
# Workers with their departments. Any file may mix the two: the number of fields tells them apart.
#   joist run pipelines/worker-department.yaml [IN... OUT]
from: [../data/worker-department/input]
inputs:
  worker:
    files: "*"
    delimiter: whitespace
    quote: none
    field-count: 4..
    columns: [number, name, job, manager, hired, salary, bonus, department]
  department:
    files: "*"
    delimiter: whitespace
    quote: none
    field-count: ..3
    pad: true
    columns: [department, title, city]
joins:
  - {with: department, on: department, how: left, normalize: number, expect: "m:1", strategy: shuffle}
output:
  select: [number, name, department, title]
  fill: "null"
  output-delimiter: space
  output-header: false
