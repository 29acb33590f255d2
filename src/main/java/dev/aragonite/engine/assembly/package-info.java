/** The common operators as objects, for which no code is generated. */
@NullMarked
package dev.aragonite.engine.assembly;

import org.jspecify.annotations.NullMarked;
