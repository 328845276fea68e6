import numpy as np
import pytest

from spieltisch.bots.net import Net, load_nets, write_arrays


def write_net(path, *arrays):
    write_arrays(path, {f"net.{index}": each for index, each in enumerate(arrays)})


@pytest.mark.parametrize("varying", [0, 3, 19, 40])
@pytest.mark.parametrize("kind", [np.uint8, np.float32])
def test_rows_that_agree_in_most_inputs_get_the_answers_that_each_gets_alone(varying, kind):
    rng = np.random.default_rng(varying)
    net = Net([rng.normal(size=shape) for shape in [(40, 8), 8, (8, 2), 2]])
    rows = np.tile(rng.integers(3, size=40), (60, 1)).astype(kind)
    rows[:, rng.permutation(40)[:varying]] = rng.integers(3, size=(60, varying))
    alone = np.concatenate([net(row[None]) for row in rows])
    assert net(rows) == pytest.approx(alone, abs=1e-4)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "Cannot read"),
        (lambda path: path.write_text("weights"), "is damaged"),
        (lambda path: np.savez(path, **{"net.0": np.array([{}])}), "is damaged"),
        (lambda path: write_arrays(path, {"scores": np.zeros(2)}), "holds no weights"),
        (lambda path: write_net(path, np.array([["a", "b"]]), np.zeros(2)), "holds no weights"),
        (lambda path: write_net(path, np.full((3, 2), np.nan), np.zeros(2)), "is damaged"),
        (lambda path: write_net(path, *map(np.zeros, [(3, 2), 2, (4, 1), 1])), "is damaged"),
        (lambda path: write_net(path, *map(np.zeros, [(3, 2), 3])), "is damaged"),
        (lambda path: write_net(path, np.zeros((3, 2))), "is damaged"),
    ],
    ids=["missing", "text", "pickled", "other arrays", "words", "nan", "layer", "bias", "half"],
)
def test_a_file_without_weights_is_explained(tmp_path, write, message):
    write(tmp_path / "weights.npz")
    with pytest.raises(ValueError, match=message):
        load_nets(tmp_path / "weights.npz")
