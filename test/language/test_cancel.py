"""A cancel while a local model works. Those with a server are in test_servers.py."""

import threading

import pytest

from saycan_planner.bench.speed.first_decision import CancelAtFirstDecision
from saycan_planner.core.belief import Belief
from saycan_planner.core.cancellation import cancelable
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.dialogue.loading import load_planning
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.loading import load_local_scorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Query
from saycan_planner.sim.symbolic import SymbolicWorld

PROMPT = "Request: the pen\n" * 20  # more than one pass
QUERY = Query(PROMPT, (" find the pen\n", " find the cup\n", " done\n"), (1, 1, 1), within=0.0)


@pytest.fixture(params=["float32", "int8"])
def options(tiny_model, request):
    folder = tiny_model("llama", num_hidden_layers=3, max_position_embeddings=20_000)
    return LanguageOptions(str(folder), precision=request.param, device="cpu")


def count_passes(scorer):
    """Grows when a pass has left its first layer, so that a cancel comes in the middle of one."""
    passes = []
    if scorer.runtime.precision == "int8":
        session = scorer.runtime.layers[0]
        run = session.run_with_iobinding
        session.run_with_iobinding = lambda binding: passes.append(run(binding))
    else:
        scorer.runtime.network.model.layers[0].register_forward_hook(lambda *_: passes.append(None))
    return passes


def work_of(kind, scorer):
    reader = StateReader(scorer, [2])
    return {
        "score": lambda: scorer.score(QUERY),
        "complete": lambda: scorer.complete(PROMPT, [], 4).log_probability,
        "probe": lambda: reader.read(PROMPT, [" x"])[0].flatten().tolist(),
    }[kind]


@pytest.mark.parametrize("kind", ["score", "complete", "probe"])
@pytest.mark.parametrize("at_pass", [1, 2])
def test_a_cancel_interrupts_a_pass_and_leaves_the_cache_valid(options, kind, at_pass):
    scorer = load_local_scorer(options)
    expected = work_of(kind, scorer.fork())()
    work, passes = work_of(kind, scorer), count_passes(scorer)
    with cancelable(lambda: len(passes) >= at_pass), pytest.raises(RequestEndedError):
        work()
    assert len(passes) == at_pass
    assert work() == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("ask", [True, False])
def test_a_request_ends_as_canceled_in_triage_or_scoring(options, room, ask):
    language, clarifier = load_planning(options, TriageOptions(ask=ask))
    scene, passes = room("pen@desk"), count_passes(language.scorer)
    planner = Planner(language, Belief(scene), SymbolicWorld(scene), clarifier=clarifier)
    result = planner.carry_out("the pen", canceled=lambda: bool(passes))
    assert (result.code, result.steps, len(passes)) == (Code.CANCELED, [], 1)
    language.warm(planner.belief)  # the cancel has ended with its request


def test_a_cancel_reaches_the_prefetch(planner, room, options):
    robot, scorer = planner(room("pen@desk"), "pen to user"), load_local_scorer(options)
    passes, stated, execute = count_passes(scorer), robot.language.scorer.score, robot.robot.execute
    prefetching = threading.Event()

    def score(query):
        if threading.current_thread() is not caller:
            prefetching.set()
            scorer.score(QUERY)
        return stated(query)

    caller, robot.language.scorer.score = threading.current_thread(), score
    robot.robot.execute = lambda step: prefetching.wait(30) and execute(step)
    result = robot.carry_out("the pen", canceled=lambda: bool(passes))
    assert (result.code, len(passes)) == (Code.CANCELED, 1)


def test_a_benchmark_stops_after_one_whole_decision(planner, room):
    result = planner(room("pen@desk"), "pen to user").carry_out("pen", [CancelAtFirstDecision()])
    assert (result.code, result.decisions, result.steps) == (Code.CANCELED, 1, [])
