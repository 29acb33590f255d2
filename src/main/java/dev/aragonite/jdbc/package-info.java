/**
 * The {@code jdbc:aragonite:} driver: Avatica's JDBC objects over a Calcite connection's catalog.
 */
@NullMarked
package dev.aragonite.jdbc;

import org.jspecify.annotations.NullMarked;
