"""How fast outside tools estimate POWER: `python peers.py PEER WORKLOAD SECONDS` prints, as JSON, samples per
CPU-second and the variance of one sample's POWER, averaged over states.

A peer builds sample(seed) -> (rewards, POWER terms), both state x batch, by solving for u = (1 - gamma) V.
"""

import json
import os
import sys
import time
from ast import literal_eval
from functools import reduce

if __name__ == "__main__":  # before NumPy starts its threads
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ.update(
        {f"{pool}_NUM_THREADS": "1" for pool in ("OMP", "OPENBLAS", "MKL", "NUMBA")},
        JAX_PLATFORMS="cpu",
        XLA_FLAGS="--xla_cpu_multi_thread_eigen=false --xla_cpu_prefer_vector_width=512 --xla_cpu_enable_fast_min_max=true",
    )
import numpy as np
import scipy.sparse as sp

import models
import workloads

ERROR = 1e-4
BATCH = {
    "jax": {"slip": 64, "slip-0.9": 64, "garnet": 64, "tiny": 8192, None: 32},
    "numba": {"garnet": 64, "garnet-0.8": 64, "tiny": 1024, None: 128},
    "quantecon": {"tiny": 2048, None: 1},
}
# A workload's peer_method: "stay" is deterministic and may rest, so it starts from r; "pairs" is deterministic and reversible, so it starts
# from the best two-cycle; "noisy" starts low, at 0.85 r; "span" mixes fast, so it stops on MacQueen's bounds.


def load(workload):
    if workload.model.endswith(".csv"):
        return models.read_csv(workloads.ROOT / workload.model)
    if workload.model.startswith("grid:"):
        drawing = models.open_grid(*map(int, workload.model[5:].split("x")))
    else:
        drawing = (workloads.ROOT / workload.model).read_text()
    return models.from_rows(
        models.grid_rows(drawing, workload.slip, not workload.restless, workload.restless)
    )


def tables(mdp, gamma, span):
    """Padded tables for u[s] = max over a of gain[s, a] r[s] + sum over k of weight[s, a, k] u[to[s, a, k]].
    Without `span`, self-loops are solved for, and a state's actions share one list of successors."""
    lil = mdp.transitions.tolil()
    rows = [
        [dict(zip(lil.rows[c], lil.data[c], strict=True)) for c in cs]
        for cs in np.split(np.arange(lil.shape[0]), mdp.first[1:])
    ]
    near = [
        [list(row) for row in acts] if span else [sorted(set().union(*acts) - {s})]
        for s, acts in enumerate(rows)
    ]
    shape = len(rows), max(map(len, rows)), max(len(js) for lists in near for js in lists)
    to, weight, gain = np.zeros(shape, np.uint32), np.zeros(shape, F), np.zeros(shape[:2], F)
    for s, a in np.ndindex(shape[:2]):
        row, js = rows[s][a % len(rows[s])], near[s][a % len(near[s])]
        scale = 1 if span else 1 / (1 - gamma * row.get(s, 0))
        to[s, a], gain[s, a] = np.resize(js, shape[2]), (1 - gamma) * scale
        weight[s, a, : len(js)] = [gamma * scale * row.get(j, 0) for j in js]
    return (to if span else to[:, :1].copy()), weight, gain


def jax_peer(mdp, gamma, kind, batch):
    import jax

    span, top = kind == "span", lambda arrays: reduce(jax.numpy.maximum, arrays)
    to, weight, gain = tables(mdp, gamma, span)
    S, A, K = weight.shape

    def at(u, a, k):
        return u.at[to[:, a * span, k].astype(np.int32)].get(mode="promise_in_bounds")

    def best(u):
        return top(at(u, 0, k) for k in range(K))

    def backup(u, r):
        if kind in ("stay", "pairs"):
            return top([u, (1 - gamma) * r + gamma * best(u)])
        return top(
            sum((weight[:, a, k, None] * at(u, a, k) for k in range(K)), gain[:, a, None] * r)
            for a in range(A)
        )

    @jax.jit
    def sample(seed):
        r = jax.random.uniform(jax.random.key(seed), (S, batch))

        def step(carry):  # two sweeps a test
            old = jax.lax.optimization_barrier(backup(carry[0], r))
            u = backup(old, r)
            low, high = (u - old).min(0), (u - old).max(0)
            gap, drift = (
                ((high - low).max() / 2, (high + low) / 2)
                if span
                else (abs(u - old).max(), carry[1])
            )
            return u, drift, carry[2] + 2, (gap > 0.95 * ERROR * (1 - gamma)) & (carry[2] < SWEEPS)

        start = (
            (r + gamma * best(r)) / (1 + gamma)
            if kind == "pairs"
            else 0.85 * r
            if kind == "noisy"
            else r
        )
        u, drift, _, _ = jax.lax.while_loop(
            lambda carry: carry[3], step, (start, np.zeros(batch, F), 0, True)
        )
        return r, (u - (1 - gamma) * r) / gamma + drift / (1 - gamma)

    return lambda seed: [np.asarray(a) for a in sample(seed)]


def numba_peer(mdp, gamma, kind, B):
    from numba import njit

    jit, span, U = njit(fastmath=True, error_model="numpy"), kind == "span", np.uint64
    to, weight, gain = tables(mdp, gamma, span)
    (S, A, K), g, h, limit, warm = (
        weight.shape,
        F(gamma),
        F(1 - gamma),
        F(0.95 * ERROR * (1 - gamma)),
        kind in ("pairs", "noisy"),
    )
    loads = "; ".join(
        [f"j{a}_{k} = to[s, {a}, {k}]" for a, k in np.ndindex(to.shape[1:])]
        + [f"w{a}_{k} = weight[s, {a}, {k}]; c{a} = gain[s, {a}]" for a, k in np.ndindex(A, K)]
    )
    q = ", ".join(
        f"c{a} * r[s, b]" + "".join(f" + w{a}_{k} * u[j{a * span}_{k}, b]" for k in range(K))
        for a in range(A)
    )
    best = "max({})".format(", ".join(f"u[j0_{k}, b]" for k in range(K)))

    # The lane loop vectorises only when unrolled, with loads hoisted and a scratch row t.
    def build(backup, store):
        exec(
            f"""def sweep(order, r, u, out, t, low, high, to, weight, gain):
            r, u, out, moved = r.reshape(S, B), u.reshape(S, B), out.reshape(S, B), np.int32(0)
            for s in order:
                {loads}
                for b in range(B): t[b] = {backup}
                for b in range(B): d = t[b] - u[s, b]; {store}
            return moved""",
            scope := dict(np=np, F=F, S=S, B=B, g=g, h=h, limit=limit),
        )
        return jit(scope["sweep"])

    start = build(
        f"(r[s, b] + g * {best}) / (F(1) + g)" if kind == "pairs" else "F(0.85) * r[s, b]",
        "out[s, b] = t[b]",
    )
    sweep = build(
        f"max(u[s, b], h * r[s, b] + g * {best})" if kind in ("stay", "pairs") else f"max({q})",
        "low[b] += min(d - low[b], F(0)); high[b] += max(d - high[b], F(0)); out[s, b] = t[b]"
        if span
        else "moved |= np.int32(abs(d) > limit); u[s, b] = t[b]",
    )
    # Sweep grids from each corner in turn.
    y, x = np.array([(0, 0) if span else literal_eval(s) for s in mdp.states]).T
    orders = np.array(
        [np.lexsort((dx * x, dy * y)) for dy, dx in ((1, 1), (-1, -1), (1, -1), (-1, 1))], np.uint32
    )

    @jit
    def sample(seed, r, u, v, t, low, high, orders, *model):
        for i in range(S * B // 2):  # SplitMix64, which vectorises; NumPy's generators do not
            z = U(seed * S * B + i) * U(0x9E3779B97F4A7C15)
            z = (z ^ z >> U(30)) * U(0xBF58476D1CE4E5B9)
            z = (z ^ z >> U(27)) * U(0x94D049BB133111EB)
            u[i] = r[i] = F(np.int32(z >> U(40))) * F(2**-24)
            u[i + S * B // 2] = r[i + S * B // 2] = F(np.int32((z ^ z >> U(31)) & U(0xFFFFFF))) * F(
                2**-24
            )
        if warm:
            start(orders[0], r, r, u, t, low, high, *model)
        for n in range(SWEEPS):
            if span:  # MacQueen's bounds need Jacobi sweeps
                low[:], high[:] = 1, -1
                sweep(orders[0], r, u, v, t, low, high, *model)
                u, v, moved = v, u, (high - low).max() > 2 * limit
            else:
                moved = sweep(orders[n % 4], r, u, v, t, low, high, *model) != 0
            if not moved:
                break
        r, u, drift = r.reshape(S, B), u.reshape(S, B), (low + high) / (h + h)
        for s in range(S):
            for b in range(B):
                u[s, b] = (u[s, b] - h * r[s, b]) / g + drift[b]
        return r, u

    raw = [np.zeros(n + 16, F) for n in (S * B, S * B, S * B, B, B, B)]
    aligned = [a[-a.ctypes.data % 64 // a.itemsize :][: a.size - 16] for a in raw]
    return lambda seed: sample(seed, *aligned, orders, to, weight, gain)


def quantecon_peer(mdp, gamma, kind, batch):
    from quantecon.markov import DiscreteDP

    S, owner, rng = len(mdp.states), mdp.owner, np.random.Generator(np.random.SFC64(1))
    owners, to = (
        (owner + S * np.arange(batch)[:, None]).ravel(),
        tables(mdp, gamma, False)[0][:, 0].T.astype(int),
    )
    ddp = DiscreteDP(
        np.zeros(owners.size),
        sp.block_diag([mdp.transitions] * batch, "csr"),
        gamma,
        owners,
        np.tile(np.arange(owner.size) - mdp.first[owner], batch),
    )
    method, k = (
        "vi" if kind in ("stay", "pairs") else "mpi",
        30 if kind == "noisy" and gamma > 0.9 else 8,
    )

    # A batch is one block-diagonal model; both methods promise u to within epsilon / 2.
    def sample(_):
        r = rng.random((batch, S))
        ddp.R = ((1 - gamma) * r).ravel()[owners]
        start = (
            (r + gamma * r[:, to].max(1)) / (1 + gamma)
            if kind == "pairs"
            else 0.85 * r
            if kind == "noisy"
            else r
        )
        u = ddp.solve(
            method, start.ravel(), epsilon=2 * gamma * ERROR, max_iter=100000, k=k
        ).v.reshape(batch, S)
        return r.T, ((u - (1 - gamma) * r) / gamma).T

    return sample


if __name__ == "__main__":
    peer, name, seconds = sys.argv[1:]
    workload, batch = workloads.ALL[name], BATCH[peer].get(name, BATCH[peer][None])
    gamma, mdp, F = workload.gamma, load(workload), getattr(np, workload.peer_type)
    # Enough for ERROR; a cap, because float32 rounding can oscillate for ever.
    SWEEPS = round(10 / (1 - gamma))
    sample = globals()[peer + "_peer"](mdp, gamma, workload.peer_method, batch)
    reward, term = sample(1)  # compiles
    error = np.max(
        [
            abs(t - models.power(mdp, r.astype(float), gamma))
            for r, t in zip(reward.T[:2], term.T[:2], strict=True)
        ]
    )
    assert error <= ERROR, f"off by {error:.1e}"
    variance = np.hstack([sample(seed)[1].astype(float) for seed in range(-(-512 // batch))]).var(
        axis=1, ddof=1
    )
    total, ones, n, began = (
        np.zeros(len(mdp.states)),
        np.ones(batch, term.dtype),
        0,
        time.process_time(),
    )
    while (spent := time.process_time() - began) < float(seconds) or not n:
        total, n = total + sample(n + 2)[1] @ ones, n + 1
    print(
        json.dumps(
            {
                "rate": n * batch / spent,
                "variance": variance.mean(),
                "power": total.mean() / n / batch,
            }
        )
    )
