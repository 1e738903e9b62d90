"""Writes the arrays beside it, with NumPy and SciPy themselves."""

from pathlib import Path

import numpy as np
from scipy import sparse

here = Path(__file__).parent
matrix = np.array([[0, 1, 2], [3, 4, 200]])
for name, dtype in {
    "f8": "<f8",
    "f4-big": ">f4",
    "f2": "<f2",
    "i8": "<i8",
    "i2-big": ">i2",
    "u1": "u1",
}.items():
    np.save(here / f"matrix-{name}.npy", matrix.astype(dtype))
np.save(here / "matrix-fortran.npy", np.asfortranarray(matrix.astype(float)))
with open(here / "matrix-version2.npy", "wb") as file:
    np.lib.format.write_array(file, matrix.astype(float), version=(2, 0))
np.save(here / "complex.npy", matrix.astype(complex))

# Three states and two actions; state 1 lacks action 1, and state 2 has none.
model = np.array([[[0.5, 0.5, 0], [0, 0, 1], [0, 0, 0]], [[0, 0.25, 0.75], [0, 0, 0], [0, 0, 0]]])
np.save(here / "model.npy", model)
np.save(here / "model-fortran.npy", np.asfortranarray(model.astype("f4")))
np.save(here / "model-states-first.npy", model.transpose(1, 0, 2))
np.savez(here / "model.npz", model)
np.savez_compressed(here / "model-with-rewards.npz", R=np.ones_like(model), P=model)
np.savez(here / "model-ambiguous.npz", one=model, other=model)
np.save(here / "model-actions-last.npy", model.transpose(1, 2, 0))
np.save(here / "model-rows.npy", model.reshape(6, 3))

for kind in ["csr", "csc", "coo", "dia"]:
    sparse.save_npz(
        here / f"sparse-{kind}.npz", sparse.csr_array(model.reshape(6, 3)).asformat(kind)
    )
sparse.save_npz(here / "sparse-bsr.npz", sparse.bsr_matrix(model.reshape(6, 3), blocksize=(2, 3)))
sparse.save_npz(
    here / "sparse-states-first.npz", sparse.csr_array(model.transpose(1, 0, 2).reshape(6, 3))
)
sparse.save_npz(here / "sparse-three-axes.npz", sparse.coo_array(model))

# QuantEcon's two forms. The rows of absent actions may hold anything.
absent = model.sum(axis=2).T == 0
np.savez(
    here / "quantecon.npz",
    Q=np.where(absent[..., None], 7, model.transpose(1, 0, 2)),
    R=np.where(absent, -np.inf, 1),
)
np.savez(
    here / "quantecon-pairs.npz",
    Q=model[[1, 0, 0, 0], [0, 1, 0, 0]],
    R=[1, 2, 3, -np.inf],
    s_indices=[0, 1, 0, 1],
    a_indices=[1, 0, 0, 1],
)

np.save(here / "cube-symmetric.npy", np.eye(2)[[[0, 1], [1, 0]]])
np.save(here / "cube.npy", np.eye(2)[[[0, 1], [0, 0]]])
np.save(here / "thirds-f2.npy", np.full((1, 3, 3), 1 / 3, dtype="f2"))
np.save(here / "short-f2.npy", np.full((1, 3, 3), 0.33, dtype="f2"))
