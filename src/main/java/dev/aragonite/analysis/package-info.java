/** The analyzer: its batches, its context and its final check. */
@NullMarked
package dev.aragonite.analysis;

import org.jspecify.annotations.NullMarked;
