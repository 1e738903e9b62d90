package org.potentia.solver.iteration;

/** Sweeps over {@link SlipBackups}. It takes no drift, and values in [0, 1]. */
interface SlipKernel extends BackupKernel {}
