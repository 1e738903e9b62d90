/** Result tables, and how they are written as text, CSV and JSON. */
@NullMarked
package org.potentia.table;

import org.jspecify.annotations.NullMarked;
