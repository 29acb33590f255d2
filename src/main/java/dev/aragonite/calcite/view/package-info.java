/** Finds the views of a Calcite schema without letting stock Calcite validate them. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.view;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
