/**
 * Runs the changes to tables that Calcite's own operators lack, or would make to the wrong rows.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.write;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
