# yaml-language-server: $schema=job.schema.json
# Reconciles a bank statement with a ledger. The data is made up.
inputs:
  bank:
    path: ../data/bank/statement.csv
    date-format: dd.MM.yyyy
    decimal-comma: true
  ledger:
    path: ../data/bank/ledger.csv
joins:
  - with: ledger
    on: Referenz=Ref
    how: full
    pair: true
    near: ["Betrag=Amount:0.05", "Buchungstag=Date:3d"]
    sum: Betrag=Amount
    indicator: state
output:
  select: [Referenz, Buchungstag, Betrag, Date, Amount, state]
