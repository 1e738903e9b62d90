# The folder `run` holds this sweep as format 1 stores it. Every later version must open it.
model: "grid:1x3"
gamma: [0.5, 0.9]
solver: jacobi
kernel: scalar
samples: 1500
