import base64
import inspect
import os
import re
import shutil
import zlib
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import potentia

FIG1 = "datasets/fig1.csv"


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (
            f"estimate {FIG1} --gamma 0,0.5,1 --samples 1000 --seed 9007199254740993",
            {"gamma": np.array([0, 0.5, 1]), "samples": 1e3, "seed": 2**53 + 1},
        ),
        (
            "estimate grid:3x4 --slip 1/3 --bias left=0.1 --no-stay --table actions --samples 50",
            {
                "slip": Fraction(1, 3),
                "bias": {"left": 0.1},
                "no_stay": True,
                "table": "actions",
                "samples": np.int64(50),
            },
        ),
        (
            "estimate datasets/note.csv --observations datasets/note-observations.csv --samples 50",
            {"observations": Path("datasets/note-observations.csv"), "samples": 50, "seed": None},
        ),
        (
            "pair grid:2x2 --correlation 0,1 --rewards beta(2,5) --samples 50",
            {"correlation": (0, 1), "rewards": "beta(2,5)", "samples": 50},
        ),
        (
            "estimate grid:2x2 --table events --event a:agent=(0,0) --event b:agent!=(0,0)"
            " --start 0,1 --agent boltzmann(0.5) --within 3 --samples 50",
            {
                "table": "events",
                "event": {"a": "agent=(0,0)", "b": "agent!=(0,0)"},
                "start": (0, 1),
                "agent": "boltzmann(0.5)",
                "within": 3,
                "samples": 50,
            },
        ),
        (
            f"estimate {FIG1} --table visits --gamma 0.1:0.3:0.1 --samples 50",
            {"table": "visits", "gamma": "0.1:0.3:0.1", "samples": 50},
        ),
        (
            "estimate grid:2x2 --table impact --rewards each_state",
            {"table": "impact", "rewards": "each_state"},
        ),
        (
            f"compare {FIG1} --state star --action right --versus left --orbit 1,2,3,4,5,6,7,8"
            " --swap star empty --samples 50",
            {
                "state": "star",
                "action": "right",
                "versus": "left",
                "orbit": range(1, 9),
                "swap": [("star", "empty")],
                "samples": 50,
            },
        ),
        (
            "rollout grid:3x3 --slip 0.2 --start 1,2 --sample 3 --steps 5",
            {"slip": 0.2, "start": (1, 2), "sample": 3, "steps": 5},
        ),
    ],
)
def test_a_table_is_the_commands(command, words, options):
    name, model = words.split()[:2]
    table = getattr(potentia, name)(model, **options)
    # In CSV, integers and booleans with gaps lose their types, and empty text is a gap.
    printed = command(words).astype(table.dtypes)
    assert_frame_equal(table.replace("", None), printed, check_exact=True)


def test_columns_have_their_types():
    table = potentia.estimate("datasets/rooms.txt", samples=10)
    assert (table.power.dtype, table.gamma.dtype, table.samples.dtype) == (float, float, int)
    table = potentia.compare("grid:2x3", state=(0, 1), versus=(0, 0), samples=10, out="run")
    assert_frame_equal(potentia.load("run").select_dtypes("boolean"), table[["holds", "strict"]])
    assert (table.holds.dtype, table.samples.dtype, table.low.dtype) == ("boolean", "Int64", float)


def test_a_sweep_is_the_commands(command):
    Path("sweep.yaml").write_text("model: grid:2x3\nwrap: [true, false]\nsamples: [10, 20]\n")
    assert len(potentia.sweep("sweep.yaml", dry_run=True)) == 4
    table = potentia.sweep("sweep.yaml", out="here")
    command("sweep sweep.yaml --out there")
    stored = pd.read_csv("there/results.csv", float_precision="round_trip")
    assert_frame_equal(table, stored, check_exact=True)
    assert_frame_equal(potentia.load("there"), stored, check_exact=True)


def test_names_stay_as_they_are():
    names = ["007", "NA", "=1+1", "1e3", "true", 'a "b", c', "🙂", "<b>"]
    model = potentia.explore(names[0], lambda state: {name: name for name in names})
    assert list(potentia.estimate(model, samples=10, out="run").state) == names
    assert list(potentia.load("run").state) == names


def test_saved_samples_are_arrays():
    rewards = np.random.default_rng(0).random((30, 8))
    table = potentia.estimate(FIG1, gamma=[0.5, 0.9], rewards=rewards, out="run", save_samples=True)
    arrays = potentia.samples("run")
    np.testing.assert_allclose(arrays["rewards"], rewards)
    np.testing.assert_allclose(arrays["power"].mean(axis=1).ravel(), table.power, atol=1e-6)
    potentia.estimate(FIG1, samples=10, out="plain")
    with pytest.raises(potentia.BadInput, match="save-samples"):
        potentia.samples("plain")


def test_named_rewards_go_by_name():
    model = potentia.read(FIG1)
    rewards = pd.DataFrame(np.random.default_rng(0).random((5, 8)), columns=model.states)
    expected = potentia.estimate(model, rewards=rewards.to_numpy())
    assert_frame_equal(potentia.estimate(model, rewards=rewards.iloc[:, ::-1]), expected)
    one = potentia.estimate(model, rewards=rewards.to_numpy()[0])
    assert_frame_equal(potentia.estimate(model, rewards=rewards.iloc[0, ::-1]), one)
    with pytest.raises(potentia.BadInput, match="'star'"):
        potentia.estimate(model, rewards=rewards.drop(columns="star"))


@pytest.mark.parametrize(
    ("options", "message", "key"),
    [
        ({"gamma": 2}, "gamma", "gamma"),
        ({"gamma": []}, "empty", "gamma"),
        ({"samples": 1.5}, "whole number", "samples"),
        ({"gama": 0.5}, "did you mean 'gamma'", "gama"),
        ({"save_samples": True}, "needs a folder", "save_samples"),
        ({"rewards": np.ones((2, 3))}, "8", "rewards"),
        ({"rewards": np.ones((2, 2, 8))}, "samples x states", "rewards"),
    ],
)
def test_bad_input_names_its_keyword(options, message, key):
    with pytest.raises(ValueError, match=message) as caught:
        potentia.estimate(FIG1, **options)
    assert isinstance(caught.value, potentia.BadInput)
    assert key in caught.value.keys


def test_files_that_cannot_be_used():
    with pytest.raises(potentia.BadInput, match=r"missing\.csv"):
        potentia.read("missing.csv")
    Path("file").touch()
    with pytest.raises(potentia.BadInput, match="cannot write there"):
        potentia.estimate(FIG1, samples=10, out="file/run")


def test_paths_follow_the_working_directory():
    for name, reward in (("one", 0.25), ("two", 0.75)):
        os.mkdir(name)
        shutil.copy(FIG1, name)
        os.chdir(name)
        np.save("rewards.npy", np.full((1, 8), reward))
        table = potentia.estimate("fig1.csv", rewards="rewards.npy", out="run")
        assert table.power[0] == pytest.approx(reward)
        assert Path("run/states.csv").exists()
        os.chdir("..")


def test_notes_are_logged_and_kept(caplog):
    model = potentia.from_arrays([[[1, 0], [0, 0], [0, 1]], [[0, 1], [0, 1], [0, 1]]])
    notes = potentia.estimate(model, samples=10).attrs["notes"]
    assert notes == caplog.messages
    assert "rows of zeros" in notes[0]


def test_help_lists_the_options():
    assert "save_samples" in inspect.signature(potentia.estimate).parameters
    assert "correlation: In [-1, 1]" in potentia.pair.__doc__
    assert "no_stay" in potentia.read.__doc__


def views(html):
    packed = re.findall(r'id="view-\d+">([^<]+)<', html)
    return [zlib.decompress(base64.b64decode(view)) for view in packed]


@pytest.mark.parametrize(
    ("function", "model", "options"),
    [
        (potentia.estimate, "grid:3x3", {"gamma": [0.5, 0.9], "slip": 0.2, "no_stay": True}),
        (potentia.estimate, "grid:2x2", {"table": "actions", "rewards": "beta(2,5)", "seed": 3}),
        (potentia.estimate, "grid:2x2", {"table": "visits", "agent": "epsilon(0.1)"}),
        (potentia.estimate, "grid:1x3", {"sees": "walls"}),
        (potentia.estimate, FIG1, {"table": "events", "event": "empty", "gamma": 0.5}),
        (potentia.pair, "grid:2x2", {"correlation": [0, 0.5], "gamma_a": 0.5}),
        (potentia.compare, FIG1, {"state": "r_right", "versus": "l_left", "gamma": [0.5, 0.9]}),
    ],
)
def test_a_table_shows_the_figures_of_its_stored_run(function, model, options):
    page = potentia.show(function(model, samples=100, **options))
    stored = function(model, samples=100, out="run", **options)
    assert views(page.html)
    assert views(page.html) == views(potentia.show("run").html) == views(potentia.show(stored).html)
    assert "<script" not in page._repr_html_()
    assert not Path("run/report.html").exists()


def test_show_takes_the_options_of_report():
    table = potentia.estimate("grid:3x3", gamma=[0.5, 0.9], samples=100)
    assert views(potentia.show(table, range=(0, 1)).html) != views(potentia.show(table).html)
    with pytest.raises(potentia.BadInput, match="did you mean 'range'"):
        potentia.show(table, rnage="shared")


def test_a_rollout_shows_a_view_for_each_step():
    assert len(views(potentia.show(potentia.rollout("grid:3x3", steps=4)).html)) == 5


def test_a_rollout_states_its_model_and_options():
    model = potentia.read("grid:3x3", slip=0.25)
    page = potentia.show(potentia.rollout(model, steps=1, rewards="bernoulli(0.5)"))
    view = views(page.html)[0].decode()
    assert "grid:3x3 · γ = 0.9 · sample = 0 · slip = 0.25 · rewards = bernoulli(0.5) " in view


def test_figures_are_never_those_of_another_table():
    table = potentia.estimate(FIG1, samples=10, out="run")
    with pytest.raises(potentia.BadInput, match="not a copy or a part"):
        potentia.show(table.head(2))
    potentia.estimate(FIG1, samples=10, seed=1, out="run", overwrite=True)
    with pytest.raises(potentia.BadInput, match="another run"):
        potentia.show(table)
