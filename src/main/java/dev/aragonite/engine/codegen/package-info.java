/** Turns an Enumerable plan into classes that are small enough to compile quickly. */
@NullMarked
package dev.aragonite.engine.codegen;

import org.jspecify.annotations.NullMarked;
