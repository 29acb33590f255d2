/** Turns a resolved plan into RelNodes. Nothing is decided here. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.calcite.map;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
