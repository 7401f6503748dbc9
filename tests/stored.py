"""Comparing what a release stored with what is read back."""


def holds(now, then):
    """Whether everything that was stored is still there. Later versions may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
