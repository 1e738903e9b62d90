/** What the readers share: text, numbers and tables as people save them. */
@NullMarked
package org.potentia.internal.format;

import org.jspecify.annotations.NullMarked;
