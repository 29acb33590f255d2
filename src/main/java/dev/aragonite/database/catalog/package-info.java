/** What a database's metadata says about its schemas, tables and columns. */
@NullMarked
package dev.aragonite.database.catalog;

import org.jspecify.annotations.NullMarked;
