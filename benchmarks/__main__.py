"""Run every benchmark: python benchmarks"""

import assignment
import batch
import cliffs
import every_question
import grade
import one_answer
import own_data
import rules
import sharp
import simulate

for module in (
    one_answer,
    batch,
    grade,
    assignment,
    rules,
    sharp,
    cliffs,
    every_question,
    simulate,
    own_data,
):
    for line in module.cases():
        print(line, flush=True)
