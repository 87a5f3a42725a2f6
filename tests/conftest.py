import os

from hypothesis import HealthCheck, settings

# Compiled code checks no index unless it is asked to.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
