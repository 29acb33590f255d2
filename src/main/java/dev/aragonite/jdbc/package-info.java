/**
 * The {@code jdbc:aragonite:} driver: Avatica's JDBC objects over a Calcite connection's catalog.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.jdbc;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
