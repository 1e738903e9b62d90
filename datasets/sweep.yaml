# POWER in two gridworlds, with and without slipping, at three discounts: twelve jobs.
#   scripts/potentia sweep datasets/sweep.yaml --out runs/sample
model: [rooms.txt, "grid:8x8"]
slip: [0, 0.2]
gamma: [0.1, 0.5, 0.9]
samples: 1000
