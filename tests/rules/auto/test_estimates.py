from collections import Counter
from math import comb
from statistics import fmean, stdev

import pytest

from rules.auto.estimates import mean, paired_difference, percentile, proportion


def test_wilsons_interval_ends_where_the_score_test_rejects():
    value, low, high = proportion(81, 263)
    for end in (low, high):
        assert abs(value - end) / (end * (1 - end) / 263) ** 0.5 == pytest.approx(1.96, abs=0.001)
    assert low < value < high


def test_what_never_or_always_happened_still_has_room_for_doubt():
    assert proportion(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert proportion(20, 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)


@pytest.mark.parametrize("chance", [0.02, 0.1, 0.5, 0.9])
def test_a_proportions_interval_covers_about_95_times_in_100(chance):
    covering = [hits for hits in range(201) if proportion(hits, 200).low <= chance <= proportion(hits, 200).high]
    assert 0.93 < sum(comb(200, hits) * chance**hits * (1 - chance) ** (200 - hits) for hits in covering) < 0.97


@pytest.mark.parametrize(("up", "down"), [(0.3, 0.1), (0.2, 0.2), (0.05, 0.15)])
def test_a_paired_differences_interval_covers_about_95_times_in_100(up, down):
    def chance(gained, lost):
        same = 100 - gained - lost
        return comb(100, gained) * comb(100 - gained, lost) * up**gained * down**lost * (1 - up - down) ** same

    intervals = {(g, lost): paired_difference(g, lost, 100) for g in range(101) for lost in range(101 - g)}
    assert 0.94 < sum(chance(*pair) for pair, each in intervals.items() if each.low <= up - down <= each.high) < 0.97


def test_a_mean_from_counts_is_the_mean_of_the_sample():
    counts = Counter({1: 12, 2: 20, 7: 8})
    sample = list(counts.elements())
    reach = 1.96 * stdev(sample) / 40**0.5
    assert mean(counts) == pytest.approx((fmean(sample), fmean(sample) - reach, fmean(sample) + reach), abs=1e-4)
    assert mean(Counter({3: 29})) is None


def test_percentiles_are_values_that_were_seen():
    counts = Counter({9: 5, 1: 5, 4: 90})
    assert [percentile(counts, percent) for percent in (5, 6, 50, 95, 96)] == [1, 4, 4, 4, 9]
