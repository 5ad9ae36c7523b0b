"""On real replies, lists cost at most a quarter of their JSON, and nothing costs much more than it."""

import pytest

from benchmarks import results


def check(costs):
    lists = [each for each in costs if each.is_list]
    assert sum(each.ours for each in lists) <= sum(each.raw for each in lists) / 4
    assert all(each.ours <= each.raw + 35 for each in costs)


@pytest.mark.corpus
def test_the_examples_in_a_large_public_spec():
    check(results.github())


def test_a_real_gitea(gitea):
    check(results.gitea(gitea))


def test_a_real_prometheus(prometheus):
    check(results.prometheus(prometheus, seconds=5))
