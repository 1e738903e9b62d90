"""Writes the arrays beside it, with NumPy itself."""
from pathlib import Path

import numpy as np

here = Path(__file__).parent
matrix = np.array([[0, 1, 2], [3, 4, 200]])
for name, dtype in {"f8": "<f8", "f4-big": ">f4", "f2": "<f2", "i8": "<i8", "i2-big": ">i2", "u1": "u1"}.items():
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
