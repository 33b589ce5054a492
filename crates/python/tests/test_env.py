import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from scripted import SCRIPTS

import undelve


def made(name, **options):
    return gymnasium.make(f"Undelve/{name.title()}-v0", **options).unwrapped


def say(env, *words):
    return [env.step(env.task.action_names.index(word)) for word in words][-1]


def offered(env):
    return [name for name, on in zip(env.task.action_names, env.action_masks(), strict=True) if on]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", ["", "Text"])
@pytest.mark.parametrize("task", undelve.TASKS)
def test_gymnasium_accepts_it(task, form):
    check_env(gymnasium.make(f"Undelve/{task.title()}{form}-v0").unwrapped)


@pytest.mark.parametrize("task", undelve.TASKS)
def test_masked_random_play_stays_in_its_spaces_and_saves_a_log(task, tmp_path, verify):
    env, random = made(task), np.random.default_rng(0)
    _, info = env.reset(seed=3)
    for _ in range(300):
        word = random.choice(np.flatnonzero(info["action_mask"]))
        observation, _, terminated, truncated, info = env.step(word)
        assert observation in env.observation_space
        assert not info["refused"] or env.task.action_names[word].startswith("aim")
        if terminated or truncated:
            break
    env.save_log(tmp_path / "episode.log")
    assert verify(tmp_path / "episode.log")["fingerprint"] == env.state.fingerprint


def spellable(env):
    """Every action that some words give."""
    for word in np.flatnonzero(env.action_masks()):
        fork = copy.deepcopy(env)
        observation, *_ = fork.step(word)
        yield from spellable(fork) if observation["said"].any() else fork.state.actions[2:]


def test_the_words_reach_every_legal_action():
    env = made("echo")
    env.reset(seed=0)
    say(env, "wait", "wait")
    legal = set(env.state.legal_actions())
    assert {"rewind 2", "drop @0", "unequip @1"} < legal
    assert legal | {"rewind 1"} < set(spellable(env))


def test_an_action_is_spelt_without_time_passing_and_a_masked_word_does_nothing():
    env = made("fire")
    env.reset(seed=0)
    observation, *_, info = say(env, "do throw")
    assert (offered(env), info["turn"]) == (["stack 0", "stack 1"], 0)
    assert env.task.action_names[observation["said"][0] - 1] == "do throw"
    assert say(env, "wait")[-1]["refused"]
    say(env, "stack 0")
    say(env, offered(env)[0])
    assert [it.split()[:3] for it in env.state.actions] == [["do", "throw", "@0"]]


def test_nothing_that_the_agent_is_given_depends_on_the_unseen(tmp_path):
    def first_steps(hidden):
        (tmp_path / "task.toml").write_text(f"""
            task = {{ description = "", steps = 9, bare = true }}
            world.size = [9, 1, 1]
            feature.map = {{ use = "drawn", maps = ["@..#{hidden}"], legend.k.kinds = ["key"] }}
        """)
        env = undelve.Env(tmp_path / "task.toml")
        return env.reset(seed=0), say(env, "e")

    assert data_equivalence(first_steps("..k.>"), first_steps("#+..#"), exact=True)


def test_running_out_of_steps_is_not_termination():
    env = made("key")
    env.reset(seed=0)
    assert say(env, *["wait"] * 60)[1:4] == (0, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        say(env, "wait")


def test_the_splits_share_no_seed():
    task, train, test = undelve.load_task("key"), made("key"), made("key", split="test")
    for env, split in [(train, "train"), (test, "test")]:
        env.reset(seed=5)
        assert env.state == task.start(task.seeds(split)[5])
    assert task.seeds("train").stop <= task.seeds("test").start


@pytest.mark.parametrize("fork", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_alike_and_apart(fork):
    env = made("fire")
    env.reset(seed=1)
    say(env, "wait", "do throw")
    twin = fork(env)
    first = say(twin, "stack 0", "aim 0,0")
    assert offered(env) == ["stack 0", "stack 1"]
    assert data_equivalence(first, say(env, "stack 0", "aim 0,0"), exact=True)


def test_the_vector_environment_plays_as_single_ones_do():
    envs = gymnasium.make_vec("Undelve/Fight-v0", num_envs=3)
    assert isinstance(envs, undelve.VectorEnv)
    assert envs.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    singles, random = [made("fight") for _ in range(3)], np.random.default_rng(0)
    _, info = envs.reset(seed=10)
    for index, env in enumerate(singles):
        env.reset(seed=10 + index)
    ended = np.zeros(3, bool)
    while not ended.any():
        words = [random.choice(np.flatnonzero(mask)) for mask in info["action_mask"]]
        observation, reward, terminated, truncated, info = envs.step(words)
        assert observation in envs.observation_space
        for index, env in enumerate(singles):
            mine = {key: array[index] for key, array in observation.items()}
            expected = env.step(words[index])
            assert data_equivalence(mine, expected[0], exact=True)
            assert (reward[index], terminated[index], truncated[index]) == expected[1:4]
        ended = terminated | truncated
    _, reward, terminated, truncated, info = envs.step([0, 0, 0])
    assert not any(it[ended].any() for it in (reward, terminated, truncated, info["turn"]))


def test_a_lever_is_worked_in_words():
    env = gymnasium.make("Undelve/LeverText-v0")
    text, _ = env.reset(seed=0)
    assert "Pull the lever" in text
    assert "explore" in env.step("help")[0]
    env.step("go lever")
    while "portcullis grinds" not in env.step("do pull")[0]:
        pass
    _, reward, terminated, _, info = env.step("go prize")
    assert (reward, terminated, info["is_success"]) == (1, True, True)


def test_words_cannot_do_what_only_a_host_may():
    env = undelve.TextEnv("key")
    env.reset(seed=0)
    env.step('host 1,1,0 {"effect":"heal","amount":5}')
    env.step('join "Twin"')
    assert env.state.actions == []


def test_it_renders_text_and_pixels():
    text, pixels = made("key", render_mode="ansi"), made("key", render_mode="rgb_array")
    text.reset(seed=0), pixels.reset(seed=0)
    assert "@ alchemist" in text.render()
    assert len(np.unique(pixels.render().reshape(-1, 3), axis=0)) > 10


@pytest.mark.parametrize("name", SCRIPTS)
def test_its_script_solves_each_short_task_and_chance_seldom_does(name):
    seeds = undelve.load_task(name).seeds("test")[:40]
    scripted = undelve.evaluate(SCRIPTS[name], name, seeds, sees="view")
    # A fight can be lost to the dice.
    assert sum(it.is_won for it in scripted) >= (36 if name == "fight" else 40)
    assert sum(it.is_won for it in undelve.evaluate("random", name, seeds)) <= 10


def test_a_task_may_be_of_a_toml_game(toml_game):
    file = toml_game.with_name("walk.toml")
    file.write_text('[task]\ndescription = "Walk."\nsteps = 5\ngame = "corridor"\n')
    env = undelve.Env(file)
    assert env.reset(seed=0)[0] in env.observation_space
    assert offered(env) == ["e", "wait"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[task]\nsteps = 5", "description"),
        ('[task]\ndescription = ""\nsteps = 0', "line 3"),
        (
            '[task]\ndescription = ""\nsteps = 1\nseeds = {train = [0, 9], test = [8, 20]}',
            "overlap",
        ),
        ('# Mine.\n[task]\ndescription = ""\nsteps = 1\n\n[creature.hero]\nglyf = 1', "toml:7"),
    ],
)
def test_a_mistake_in_a_task_is_named(tmp_path, text, words):
    (tmp_path / "task.toml").write_text(text)
    with pytest.raises(undelve.ContentError, match=words):
        undelve.load_task(tmp_path / "task.toml")
