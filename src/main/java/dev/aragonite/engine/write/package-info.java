/**
 * Runs the changes to tables that Calcite's own operators lack, or would make to the wrong rows.
 */
@NullMarked
package dev.aragonite.engine.write;

import org.jspecify.annotations.NullMarked;
