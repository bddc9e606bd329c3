import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.language.token_tree import TokenTree
from saycan_planner.language.tree_search import TreeSearch

candidates = st.lists(
    st.tuples(st.lists(st.integers(0, 3), min_size=1, max_size=5), st.sampled_from([0, 0.1, 1])),
    min_size=1,
    max_size=80,
)


def random_model(tree, seed, constrained):
    random, steps = Random(seed), {}
    for node in (tree.root, *tree.root.descendants()):
        odds = {child: random.random() ** 4 + 1e-9 for child in node.children.values()}
        total = sum(odds.values()) + (0 if constrained else random.random())
        steps |= {child: math.log(odd / total) for child, odd in odds.items()}
    return steps


@given(candidates, st.integers(0, 99), st.sampled_from([1.0, 0.1, 0.0]), st.booleans())
def test_every_candidate_within_reach_of_the_best_is_scored(entries, seed, within, constrained):
    tree = TokenTree(tokens for tokens, _ in entries)
    steps, asked = random_model(tree, seed, constrained), []

    def expand(nodes):
        asked.extend(nodes)
        return {child: steps[child] for node in nodes for child in node.children.values()}

    search = TreeSearch(tree, expand, constrained, tree.path_quoting([seed % 5, seed % 3]))
    exact = [sum(steps[node] for node in leaf.path()) for leaf in tree.leaves]
    first = [weight for _, weight in entries]
    for weights in (first, first[::-1]):  # the second run continues the first
        scores = search.run(weights, within)
        products = [math.exp(score) * w for score, w in zip(exact, weights, strict=True)]
        needed = {i for i, p in enumerate(products) if p > 0.999999 * within * max(products)}
        assert needed <= scores.keys()
        assert scores == pytest.approx({index: exact[index] for index in scores})
    assert len(asked) == len(set(asked))


def test_an_unlikely_branch_is_never_read():
    tree = TokenTree([first, second, 0] for first in range(30) for second in range(30))
    asked = []

    def expand(nodes):
        asked.extend(nodes)
        return {c: -0.01 if c.token == 0 else -9.0 for n in nodes for c in n.children.values()}

    assert TreeSearch(tree, expand, False).run([1.0] * 900, 1.0)[0] == pytest.approx(-0.03)
    assert len(asked) == 3


@pytest.mark.parametrize(("quoted", "passes"), [([7, 0], 1), ([7], 2), ([3], 2)])
def test_a_right_guess_saves_a_pass(quoted, passes):
    tree, asked = TokenTree([first, second] for first in range(6) for second in range(6)), []

    def expand(nodes):
        asked.append(nodes)
        return {c: -0.01 if c.token == 0 else -9.0 for n in nodes for c in n.children.values()}

    TreeSearch(tree, expand, True, tree.path_quoting(quoted)).run([1.0] * 36, 1.0)
    assert len(asked) == passes
