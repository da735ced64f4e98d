# yaml-language-server: $schema=job.schema.json
# Reconciles a bank statement with the books, in three passes. The data is made up.
inputs:
  bank:
    path: ../data/bank/account.csv
    date-format: dd/MM/yyyy
    add: Paid = coalesce(Credit, 0) - coalesce(Debit, 0)
    extract-all: Memo=INV-\d+
  books:
    path: ../data/bank/books.csv
joins:
  - with: books
    how: full
    sum: Paid=Amount
    passes:
      - {name: reference, on: Memo=Ref, settle: "Paid=Amount:0.02"}
      - {name: amount, on: Paid=Amount, normalize: amount, near: "Date=Due:3d", pair: true}
      - {name: several, combine: Paid=Amount, near: "Date=Due:3d"}
output:
  select: [Date, Paid, Ref, Amount, group, matched_by]
