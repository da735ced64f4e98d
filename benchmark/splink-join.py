"""Gives each left person the most likely right one, by Splink as its tutorial trains it.

Usage: splink-join.py OUT LEFT RIGHT
"""

import sys

import duckdb
import splink.comparison_library as cl
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

out, left, right = sys.argv[1:]
database = duckdb.connect()
for table, path, key in (("lefts", left, "partner"), ("rights", right, "id")):
    database.execute(
        f"CREATE TABLE {table} AS SELECT * RENAME ({key} AS unique_id)"
        " FROM read_csv(?, all_varchar = true)",
        [path],
    )
sure = [block_on("first_name", "surname"), block_on("email")]
settings = SettingsCreator(
    link_type="link_only",
    comparisons=[
        cl.NameComparison("first_name"),
        cl.NameComparison("surname"),
        cl.DateOfBirthComparison("born", input_is_string=True),
        cl.ExactMatch("city").configure(term_frequency_adjustments=True),
        cl.EmailComparison("email"),
    ],
    blocking_rules_to_generate_predictions=[*sure, block_on("born")],
)
linker = Linker(
    ["lefts", "rights"], settings, DuckDBAPI(database), input_table_aliases=["l", "r"]
)
linker.training.estimate_probability_two_random_records_match(sure, recall=0.8)
linker.training.estimate_u_using_random_sampling(max_pairs=1e6)
for rule in sure:
    linker.training.estimate_parameters_using_expectation_maximisation(rule)
pairs = linker.inference.predict(threshold_match_probability=0.9)
database.sql(
    "SELECT unique_id_l AS partner, arg_max(unique_id_r, match_weight) AS id"
    f" FROM {pairs.physical_name} GROUP BY 1"
).write_csv(out)
