/** The command line: one class for each command, on the library's public API. */
@NullMarked
package org.potentia.cli;

import org.jspecify.annotations.NullMarked;
