"""Real nodes in real processes, each test module in a ROS domain of its own."""

from contextlib import closing, contextmanager

import pytest

from saycan_planner.language.loading import fetch_model
from saycan_planner.language.options import LanguageOptions
from saycan_planner.ros.bringup.graph import describe_graph
from saycan_planner.ros.bringup.processes import NodeProcesses, private_domain
from saycan_planner.ros.clients.planner_client import spinning_node


@pytest.fixture(scope="session")
def larger_model():
    """It has a shipped probe, and plans in rooms that are too hard for the small one."""
    return _downloaded("HuggingFaceTB/SmolLM2-360M-Instruct")


@pytest.fixture(scope="session")
def small_model(small_model):
    return _downloaded(small_model)


def _downloaded(name):
    """Or the download and the conversion would count against a node's time to start."""
    fetch_model(LanguageOptions(name))
    return name


@pytest.fixture(scope="module")
def domain():
    with private_domain():
        yield


@pytest.fixture(scope="module")
def node(domain):
    with spinning_node() as spinning:
        yield spinning


@pytest.fixture(scope="module")
def start_graph(domain, tmp_path_factory):
    @contextmanager
    def start(world, only=None, namespace="/", visualized=False, **parameters):
        usual = {"wait_timeout": 60.0, "pause_timeout": 60.0, "ask": False}
        usual["reader"] = "none"  # the small models cannot read
        usual["precision"] = "float32"  # so that the model plans alike on every processor
        nodes = describe_graph(world, usual | parameters, visualized)
        chosen = [each for each in nodes if only is None or each.name in only]
        with closing(
            NodeProcesses(chosen, tmp_path_factory.mktemp("nodes"), namespace)
        ) as processes:
            yield processes

    return start


@pytest.fixture
def listen(node):
    """Gives the list into which a topic's messages fall."""
    subscriptions = []

    def subscribe(message_type, topic, qos=100):
        messages = []
        subscriptions.append(node.create_subscription(message_type, topic, messages.append, qos))
        return messages

    yield subscribe
    for subscription in subscriptions:
        node.executor.create_task(node.destroy_subscription, subscription)
