/** Plans and runs the converter's RelNodes: the staged program and its entry point. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
