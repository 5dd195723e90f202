"""Answers each line of JSON on standard input with a line of JSON, until the input ends."""

import json
import sys
import traceback

import pyarrow
from pyiceberg.catalog.sql import SqlCatalog

for line in sys.stdin:
    request = json.loads(line)
    try:
        catalog = SqlCatalog(
            "default",
            uri=request["catalog"]["uri"].replace("jdbc:sqlite:", "sqlite:///"),
            warehouse=request["catalog"]["warehouse"],
        )
        rows = eval(request["text"], {"catalog": catalog, "pyarrow": pyarrow}) or []
        if isinstance(rows, pyarrow.Table):
            rows = [list(row.values()) for row in rows.to_pylist()]
        reply = {"rows": rows}
    except Exception as failure:
        traceback.print_exc()
        reply = {"error": repr(failure)}
    print(json.dumps(reply, default=str), flush=True)
