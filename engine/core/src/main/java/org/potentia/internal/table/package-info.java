/** Tables as aligned text, CSV and JSON. */
@NullMarked
package org.potentia.internal.table;

import org.jspecify.annotations.NullMarked;
