"""Real nodes in real processes, each test module in a ROS domain of its own."""

from contextlib import closing, contextmanager

import pytest

from saycan_planner.ros.client import spinning_node
from saycan_planner.ros.graph import describe_graph
from saycan_planner.ros.processes import Processes, private_domain


@pytest.fixture(scope="session")
def small_model():
    from saycan_planner.language.download import model_folder

    name = "HuggingFaceTB/SmolLM2-360M-Instruct"
    model_folder(name)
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
    def start(world, only=None, **parameters):
        nodes = describe_graph(world, {"wait_timeout": 60.0, "pause_timeout": 60.0} | parameters)
        chosen = [each for each in nodes if only is None or each.name in only]
        with closing(Processes(chosen, tmp_path_factory.mktemp("nodes"))) as processes:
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
