import os

from hypothesis import HealthCheck, settings

from reversi_edu.course.handing_out import lesson_files

# Compiled code checks no index unless it is asked to.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--every-lesson", action="store_true", help="try all student copies and assignments, not one"
    )


def pytest_generate_tests(metafunc):
    """A test that takes a `lesson` or an `assignment` gets one notebook's name, or each in turn."""
    for argument in {"lesson", "assignment"} & set(metafunc.fixturenames):
        paths = [path for path in lesson_files() if argument == "lesson" or b"rv.check(" in path.read_bytes()]
        every = metafunc.config.getoption("--every-lesson")
        metafunc.parametrize(argument, [path.name for path in paths] if every else ["09_alphabeta.ipynb"])
