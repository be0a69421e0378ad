import threading
import time

from realpolitik.scripting.bridge import watchdog


def test_it_listens_for_nothing_once_its_watch_is_over():
    """A late read of the closed channel would take the start of whatever file is opened next."""
    is_listening, order = threading.Event(), []

    def is_interrupted():
        is_listening.set()
        time.sleep(0.2)
        order.append("listened")
        return False

    with watchdog.watching(order.append, is_interrupted):
        assert is_listening.wait(30)
    order.append("over")
    assert order[0] == "listened"
