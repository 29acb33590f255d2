/**
 * Hands the parts of a plan that read one database to that database, through Calcite's JDBC
 * adapter.
 */
@NullMarked
package dev.aragonite.database;

import org.jspecify.annotations.NullMarked;
