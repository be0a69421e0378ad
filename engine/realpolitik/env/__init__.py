"""A game as a PettingZoo environment. It needs the extra `rl`."""

try:
    from realpolitik.env.parallel import RealpolitikEnv, parallel_env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    message = f"realpolitik.env needs {error.name}; in a clone, run: pip install '.[rl]'"
    raise ModuleNotFoundError(message, name=error.name) from None

__all__ = ["RealpolitikEnv", "parallel_env"]
