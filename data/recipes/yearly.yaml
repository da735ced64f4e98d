params: {year: 2025}
inputs:
  residents: {path: residents.csv, comment: "#", skip-after-header: 1, skip-footer: 1, where: "year=${year}"}
  regions: {path: regions.txt, dialect: mysql, columns: [region, name]}
joins:
  - {with: regions, on: region, require-match: left}
