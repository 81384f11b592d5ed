import threading

import pytest

from askplot.pipeline import preloading


@pytest.fixture
def first_question(monkeypatch):
    monkeypatch.setattr(preloading, "_first", threading.Lock())


@pytest.mark.parametrize("load", preloading._LOADS)
def test_each_load_still_finds_what_it_names(load):
    assert load()


def test_only_the_first_question_loads_and_a_failure_is_left_to_its_stage(first_question, monkeypatch):
    loads, loaded = [], threading.Event()
    monkeypatch.setattr(preloading, "_LOADS", (lambda: 1 / 0, lambda: loads.append("once"), loaded.set))
    for _ in range(2):
        with preloading.preloading():
            assert loaded.wait(60)
    assert loads == ["once"]


def test_the_thread_ends_with_a_block_that_fails(first_question):
    with pytest.raises(KeyError), preloading.preloading():
        raise KeyError
    assert "askplot-preloading" not in {thread.name for thread in threading.enumerate()}
