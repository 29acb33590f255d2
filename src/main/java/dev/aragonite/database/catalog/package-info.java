/** What a database's metadata says about its schemas, tables and columns. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.database.catalog;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
