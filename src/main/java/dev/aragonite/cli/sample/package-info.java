/** The sample database: TPC-H, generated in memory. */
@NullMarked
package dev.aragonite.cli.sample;

import org.jspecify.annotations.NullMarked;
