"""Trains MaskablePPO on a short task, and scores it on the test seeds."""

import sys

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import undelve


def main(task: str, steps: int) -> None:
    def make_env() -> gymnasium.Env[dict[str, object], np.int64]:
        return gymnasium.wrappers.FilterObservation(undelve.Env(task), ["planes"])

    torch.set_num_threads(1)
    envs = make_vec_env(make_env, n_envs=16, seed=0)
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        n_steps=128,
        batch_size=256,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.95,
        ent_coef=0.01,
        seed=0,
    )
    policy = model.learn(steps).policy

    def agent(observation: dict[str, NDArray[np.uint8]], mask: NDArray[np.bool_]) -> int:
        torch.manual_seed(np.random.randint(2**31))
        return int(policy.predict({"planes": observation["planes"]}, action_masks=mask)[0])

    results = undelve.evaluate(agent, task, undelve.load_task(task).seeds("test")[:200])
    print(f"{task}: won {sum(it.is_won for it in results)} of {len(results)} after {steps} steps")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
