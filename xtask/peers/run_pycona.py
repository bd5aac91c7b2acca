"""Learns the network on standard input with PyConA: GrowAcq over MQuAcq-2, guided by its classifier."""

import contextlib
import json
import operator
import random
import sys

import cpmpy
import numpy
import pycona
from inputs import COMPARISONS, Network
from pycona.find_scope.findscope_obj import split_proba

OPERATORS = dict(
    zip(COMPARISONS, [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge], strict=True)
)


def learn(network: Network) -> int:
    """Gives the number of questions."""
    random.seed(1)
    numpy.random.seed(1)
    x, (a, b) = cpmpy.intvar(1, network.top, shape=network.size, name="x"), pycona.absvar(2)
    teacher = pycona.ConstraintOracle([OPERATORS[name](x[left], x[right]) for left, name, right in network.target])
    problem = pycona.ProblemInstance(variables=x, language=[compare(a, b) for compare in OPERATORS.values()])
    environment = pycona.ProbaActiveCAEnv(find_scope=pycona.FindScope2(split_func=split_proba))
    inner = pycona.MQuAcq2(environment, perform_analyzeAndLearn=False)
    pycona.GrowAcq(environment, inner).learn(problem, teacher)
    return int(environment.metrics.membership_queries_count)


with contextlib.redirect_stdout(sys.stderr):
    questions = learn(Network(**json.load(sys.stdin)))
print(json.dumps({"questions": questions}))
