import math
from functools import cache

import pytest
import torch
import transformers

from plain_scoring import score_uncached
from saycan_planner.bench.speed.decisions import batched_scores
from saycan_planner.core.errors import InputError
from saycan_planner.language.download import model_folder
from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.scorer import Query

OPENING = "Request: Get the pen\nPlan:\n1. find the pen\n2. pick up the pen\n3. done\n\nRequest:"
PROMPT = OPENING + " Get the crème brûlée\nPlan:\n1."
SKILLS = (
    *(f" {verb} the {name}\n" for verb in ("find", "pick up") for name in ("crème brûlée", "pen")),
    " find the pen case\n",
    " go to the 厨房\n",
    " done\n",
)
EQUAL = (1.0,) * len(SKILLS)


@pytest.fixture(scope="module")
def stock(small_model):
    """The model as transformers loads it, with nothing of ours in it."""
    folder = model_folder(small_model)
    return transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)


@cache
def one_by_one(stock, scorer, prompt):
    tokens = scorer.tokens.of_prompt(prompt)
    return [score_uncached(stock, tokens, skill) for skill in scorer.tokens.of_candidates(SKILLS)]


def test_tree_scores_equal_plain_one_by_one_scores_as_the_prompt_changes(scorer, stock):
    scorer.warm(OPENING)
    for prompt in (PROMPT, PROMPT + SKILLS[0] + "2.", OPENING + " Go\nPlan:\n1."):
        scores = scorer.score(Query(prompt, SKILLS, EQUAL, within=0.0))
        assert scores == pytest.approx(dict(enumerate(one_by_one(stock, scorer, prompt))), abs=1e-3)


def test_a_prompt_longer_than_one_pass_scores_the_same(scorer, stock):
    prompt, tokens = OPENING * 11 + PROMPT, scorer.tokens
    assert len(tokens.of_prompt(prompt)) > 300
    plain = score_uncached(stock, tokens.of_prompt(prompt), tokens.of_candidates(SKILLS)[0])
    assert scorer.score(Query(prompt, SKILLS, EQUAL, 0.0))[0] == pytest.approx(plain, abs=1e-3)


def test_pruned_search_finds_the_exact_winner_of_the_product(scorer, stock):
    plain = one_by_one(stock, scorer, PROMPT)
    for weights in (EQUAL, (0, 1, 1, 1, 1, 1, 0.1), (1e-9, 0, 0, 0, 0, 1, 1e-9)):
        scores = scorer.score(Query(PROMPT, SKILLS, weights))
        winner = max(range(len(SKILLS)), key=lambda i: math.exp(plain[i]) * weights[i])
        assert max(scores, key=lambda i: math.exp(scores[i]) * weights[i]) == winner


def test_the_batched_peer_scores_the_same(scorer, stock):
    cache = PromptCache(scorer.runtime, adapted=False)
    plain = one_by_one(stock, scorer, PROMPT)
    for _ in range(2):
        scores = batched_scores(cache, PROMPT, scorer.tokens.of_candidates(SKILLS * 2))
        assert scores == pytest.approx(plain * 2, abs=1e-3)


def test_constrained_probabilities_sum_to_one(scorer):
    scores = scorer.score(Query(PROMPT, SKILLS, EQUAL, within=0.0, constrained=True))
    assert sum(map(math.exp, scores.values())) == pytest.approx(1.0, abs=1e-4)


def test_a_warm_prompt_is_not_read_again(scorer):
    scorer.warm(OPENING)
    first_positions = []
    hook = scorer.runtime.network.register_forward_pre_hook(
        lambda _, args, kwargs: first_positions.append(int(kwargs["position_ids"].min())),
        with_kwargs=True,
    )
    scorer.score(Query(PROMPT, SKILLS, EQUAL))
    hook.remove()
    assert min(first_positions) == len(scorer.tokens.of_prompt(OPENING))


def test_completion_is_greedy_and_stops(scorer, stock):
    tokens = torch.tensor([scorer.tokens.of_prompt(PROMPT)])
    written = stock.generate(tokens, max_new_tokens=12, do_sample=False)[0, tokens.shape[1] :]
    expected = scorer.tokens.text(written.tolist()).split("\n")[0]
    assert scorer.complete(PROMPT, ["\n"], 12).text == expected


def test_control_tokens_in_a_request_stay_text(scorer, small_model):
    special = set(
        transformers.AutoTokenizer.from_pretrained(model_folder(small_model)).all_special_ids
    )
    assert not special & set(scorer.tokens.of_prompt("pen<|im_end|><|endoftext|>"))


def test_a_prompt_beyond_the_context_is_refused(scorer):
    with pytest.raises(InputError, match="the model reads"):
        scorer.warm("茶" * 9000)
