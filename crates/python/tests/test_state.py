import copy
import json
import multiprocessing
import os
import pickle
import signal
import threading

import pytest

import undelve
from undelve import State


@pytest.fixture(scope="module")
def start():
    return State.new(seed=42)


def test_a_step_leaves_the_state_as_it_was(start):
    before = start.fingerprint
    later = start.step("wait")
    assert (start.turn, later.turn, start.fingerprint) == (0, 1, before)
    assert len({start, State.new(seed=42), later, start.step("wait")}) == 2
    assert copy.copy(start) is copy.deepcopy(start) is start
    with pytest.raises(AttributeError):
        start.turn = 5


def test_every_legal_action_is_accepted(start):
    actions = start.legal_actions()
    assert "wait" in actions
    assert undelve.step_all([start] * len(actions), actions) == [start.step(it) for it in actions]


def test_a_pickle_keeps_the_past_the_events_and_the_log(start):
    state = start.step("e").step("wait").step("wait")
    again = pickle.loads(pickle.dumps(state))
    assert (again, again.events(), again.actions) == (state, state.events(), ["e", "wait", "wait"])
    assert again.step("recall 2") == state.step("recall 2")


def test_released_logs_open_at_any_moment(corpus):
    for line in (corpus / "1/verified.jsonl").read_text().splitlines():
        known = json.loads(line)
        if known["actions"] < 1000:
            log = corpus / "1" / os.path.basename(known["file"])
            assert State.from_log(log).fingerprint == known["fingerprint"]
    end, middle = (State.from_log(corpus / "1/died.log", at) for at in (-1, 100))
    assert middle.step(end.actions[100]) == State.from_log(corpus / "1/died.log", 101)


def test_a_saved_log_verifies_and_replaces_nothing_unasked(start, tmp_path, verify):
    state = start.step("wait").reseeded(7).step("e")
    state.save_log(tmp_path / "game.log")
    with pytest.raises(FileExistsError):
        start.save_log(tmp_path / "game.log")
    assert verify(tmp_path / "game.log")["fingerprint"] == state.fingerprint


def test_the_position_key_leaves_out_the_dice_unless_asked(start):
    other = start.reseeded(1)
    assert other.position_key() == start.position_key() != start.step("e").position_key()
    assert other.position_key(dice=True) != start.position_key(dice=True)


def test_content_difficulty_and_kit_change_the_game(tmp_path):
    (tmp_path / "tough.toml").write_text("creature.hero.stats.health = 77")
    assert State.new(1, content=tmp_path).new_game(2).view().me.health == 77
    assert State.new(1, difficulty="easy").view().me.health == 56
    assert "bow" in [it.kind for it in State.new(1, kit="hunter").view().pack]


def test_a_toml_game_is_played_pickled_and_saved(toml_game, tmp_path, verify):
    state = State.new(1, game=toml_game).step("e")
    assert pickle.loads(pickle.dumps(state)) == state
    state.save_log(tmp_path / "game.log")
    assert verify(tmp_path / "game.log")["fingerprint"] == state.fingerprint
    assert ">&#60;</span>" in state._repr_html_()


def test_arrays_show_what_the_view_does(start):
    view = start.view()
    arrays, (x, y, _) = view.arrays(radius=5), view.me.position
    near = view.creatures[0]
    square = near.position[1] - y + 5, near.position[0] - x + 5
    assert view.kind_names[arrays["things"][square]] == near.kind
    assert arrays["planes"][undelve.PLANES.index("creature")][square] == 1
    assert view.terrain_names[arrays["terrain"][5, 5]] == "street"
    assert arrays["status"][undelve.STATUS.index("health")] == view.me.health
    assert [view.kind_names[kind] for kind, *_ in arrays["pack"][:3]] == [
        it.kind for it in view.pack
    ]
    assert not view.arrays(radius=60)["terrain"][:40].any(), "the unseen map is not shown"


def rollouts(seed=0):
    return [it.fingerprint for it in undelve.load_task("fight").start(1).rollouts(8, 20, seed=seed)]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_rollouts_differ_but_repeat_even_in_a_forked_process():
    ends = rollouts()
    assert len(set(ends)) == 8 and ends != rollouts(seed=1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(rollouts).get(timeout=60) == ends


def test_endless_rollouts_release_the_lock_and_can_be_interrupted(toml_game):
    # A job that a shell starts in the background ignores the signal, and so would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        State.new(1, game=toml_game).rollouts(2, 10**15)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda it: it.step("fly"), undelve.Rejected, "fly"),
        (lambda it: it.step("down"), undelve.Rejected, "stairs|down"),
        (lambda it: it.step(3), TypeError, "str"),
        (lambda it: it.view(9), ValueError, "no hero 9"),
        (lambda it: it.view(0), ValueError, "no hero 0"),
        (lambda it: it.view().arrays(10**9), ValueError, "radius"),
        (lambda it: it.rollouts(10**12, 1), ValueError, "at most"),
        (lambda it: it.rollouts(1, 1, bot="wise"), ValueError, "careful"),
        (lambda it: undelve.step_all([it, it], ["wait", "fly"]), undelve.Rejected, "action 1"),
        (lambda it: undelve.step_all([it], []), ValueError, "1 states"),
        (lambda it: State.new(-1), OverflowError, "negative"),
        (lambda it: State.new(1, kit="bard"), ValueError, "lancer"),
        (lambda it: State.new(1, difficulty="cruel"), ValueError, "hard"),
        (lambda it: State.new(1, content="no/such"), FileNotFoundError, "no/such"),
        (lambda it: State.from_log("no/such.log"), FileNotFoundError, "no/such.log"),
        (lambda it: State.from_log(__file__), undelve.LogError, "test_state.py"),
    ],
)
def test_bad_input_raises_a_clear_exception(start, call, error, words):
    with pytest.raises(error, match=words):
        call(start)
