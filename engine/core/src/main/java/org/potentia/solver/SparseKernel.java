package org.potentia.solver;

/** Sweeps over {@link SparseBackups}. */
interface SparseKernel extends BackupKernel {}
