# yaml-language-server: $schema=job.schema.json
#
# Orders with their customers and products: three tables, joined in one pipeline.
#   joist run pipelines/orders.yaml [IN... OUT]
from: [../data/orders/input]
inputs:
  orders:    {files: "orders*"}
  customers: {files: "customers*", keep: [name=buyer]}
  products:  {files: "products*"}
joins:
  - {with: customers, on: customer=id, normalize: [trim, case], expect: "m:1"}
  - {with: products, on: sku, normalize: number, expect: "m:1", require-match: left}
output:
  select: [order, buyer=customer, name=product, quantity, price]
  fill: unknown
