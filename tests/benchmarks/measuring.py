"""Timing on a noisy machine: rivals take turns, and only the ratio within one run counts."""

import statistics
import time


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works, rounds=5):
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def row(work, ours, peer="", ratio="", target="", met=None):
    verdict = "" if met is None else " (met)" if met else " (MISSED)"
    print(f"| {work} | {ours} | {peer} | {ratio} | {target}{verdict} |", flush=True)
